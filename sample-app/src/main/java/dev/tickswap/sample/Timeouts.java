package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Each request gets a 1 s deadline. 49 in 50 are answered after 100 ms, which cancels it; the rest expire. */
final class Timeouts {
    private final Run run;
    private final AtomicLong expired = new AtomicLong();
    private final Deque<Reply> replies = new ArrayDeque<>();
    private long sent;
    private long answered;

    private record Reply(long dueNanos, Deadline deadline) {}

    private Timeouts(Run run) {
        this.run = run;
    }

    static String perform(Run run) throws InterruptedException {
        try (Scheduler scheduler = Scheduler.open(run, "request-deadlines")) {
            return new Timeouts(run).serve(scheduler);
        }
    }

    private String serve(Scheduler scheduler) throws InterruptedException {
        long steps = Math.max(1, NANOSECONDS.toMillis(run.durationNanos(5_000)));
        long perSecond = run.size(10_000);
        long timeoutNanos = run.scaledNanos(1_000);
        long latencyNanos = run.scaledNanos(100);
        long startNanos = System.nanoTime();
        for (long step = 1; step <= steps || !replies.isEmpty(); step++) {
            long stepNanos = startNanos + MILLISECONDS.toNanos(step);
            Run.sleepUntil(stepNanos);
            for (; sent < Math.min(step, steps) * perSecond / 1000; sent++) {
                Deadline deadline = new Deadline();
                scheduler.once(deadline, timeoutNanos);
                if (run.random().nextInt(50) != 0) {
                    replies.add(new Reply(stepNanos + latencyNanos, deadline));
                }
            }
            answerUntil(stepNanos);
        }
        run.await("unanswered requests to expire", timeoutNanos, () -> answered + expired.get() >= sent);
        return "%d requests, %d answered, %d expired".formatted(sent, answered, expired.get());
    }

    private void answerUntil(long nowNanos) {
        while (!replies.isEmpty() && replies.element().dueNanos() - nowNanos <= 0) {
            if (replies.remove().deadline().answer()) {
                answered++;
            }
        }
    }

    private final class Deadline extends Job {
        /** Settles the race between a late reply and the expiry: cancel also succeeds on a task that is running. */
        private final AtomicBoolean settled = new AtomicBoolean();

        Deadline() {
            super(run);
        }

        boolean answer() {
            cancel();
            return settled.compareAndSet(false, true);
        }

        @Override
        void fire() {
            if (settled.compareAndSet(false, true)) {
                expired.incrementAndGet();
            }
        }
    }
}
