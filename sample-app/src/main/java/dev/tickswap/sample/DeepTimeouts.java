package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Each request gets a deadline of 6.6 to 10 s. 49 in 50 are answered after 6 s, which cancels it; the rest expire.
 *
 * <p>It starts as if it had been running for 10 s, so the queue has its full depth, and deadlines expire, at once.
 */
final class DeepTimeouts {
    private final Run run;
    private final Scheduler scheduler;
    private final long perSecond;
    private final long latencyNanos;
    private final long longestNanos;
    private final Deque<Deadline> replies = new ArrayDeque<>();
    private final AtomicLong expired = new AtomicLong();
    private long scheduled;
    private long answered;

    private DeepTimeouts(Run run, Scheduler scheduler) {
        this.run = run;
        this.scheduler = scheduler;
        perSecond = run.size(50_000);
        latencyNanos = run.scaledNanos(6_000);
        longestNanos = run.scaledNanos(10_000);
    }

    static String perform(Run run) throws InterruptedException {
        try (Scheduler scheduler = Scheduler.open(run, "request-deadlines")) {
            return new DeepTimeouts(run, scheduler).serve();
        }
    }

    private String serve() throws InterruptedException {
        long pastSteps = NANOSECONDS.toMillis(longestNanos);
        long steps = pastSteps + Math.max(1, NANOSECONDS.toMillis(run.durationNanos(10_000)));
        long startNanos = System.nanoTime();
        long sent = 0;
        for (long step = 1; step <= steps; step++) {
            long stepNanos = startNanos + MILLISECONDS.toNanos(step - pastSteps);
            Run.sleepUntil(stepNanos);
            for (; sent < step * perSecond / 1000; sent++) {
                request(stepNanos, Math.max(0, startNanos - stepNanos));
            }
            while (!replies.isEmpty() && replies.element().replyNanos - stepNanos <= 0) {
                replies.remove().answer();
            }
            if (step == pastSteps) {
                System.out.println(scheduled + " deadlines are pending");
            }
        }
        replies.forEach(Deadline::answer);
        run.await("unanswered requests to expire", longestNanos, () -> answered + expired.get() >= scheduled);
        return "%d requests, %d answered, %d expired".formatted(scheduled, answered, expired.get());
    }

    /** A request from {@code ageNanos} before the start is left out if it would be over by then. */
    private void request(long arrivalNanos, long ageNanos) {
        long timeoutNanos = run.random().nextLong(latencyNanos + latencyNanos / 10, longestNanos);
        boolean getsReply = run.random().nextInt(50) != 0;
        if (ageNanos >= (getsReply ? latencyNanos : timeoutNanos)) {
            return;
        }
        Deadline deadline = new Deadline(arrivalNanos + latencyNanos);
        scheduler.once(deadline, timeoutNanos - ageNanos);
        scheduled++;
        if (getsReply) {
            replies.add(deadline);
        }
    }

    private final class Deadline extends Job {
        final long replyNanos;

        /** Settles the race between a late reply and the expiry: cancel also succeeds on a task that is running. */
        private final AtomicBoolean settled = new AtomicBoolean();

        Deadline(long replyNanos) {
            super(run);
            this.replyNanos = replyNanos;
        }

        void answer() {
            cancel();
            if (settled.compareAndSet(false, true)) {
                answered++;
            }
        }

        @Override
        void fire() {
            if (settled.compareAndSet(false, true)) {
                expired.incrementAndGet();
            }
        }
    }
}
