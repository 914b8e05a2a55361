package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.atomic.AtomicBoolean;

/** One task's exception ends the Timer's thread, and every later schedule is rejected. */
final class TimerDied {
    private TimerDied() {}

    static String perform(Run run) throws InterruptedException {
        int attempts = run.size(3);
        AtomicBoolean died = new AtomicBoolean();
        // Left open: cancelling it would hide how it ended.
        Scheduler scheduler = Scheduler.open(run, "cache-eviction");
        scheduler.once(new Eviction(run, died), run.scaledNanos(50));
        run.await("the Timer's thread to end", run.scaledNanos(50), died::get);
        int rejected = 0;
        for (int i = 0; i < attempts; i++) {
            try {
                scheduler.once(new Eviction(run, died), 0);
            } catch (IllegalStateException e) {
                rejected++;
            }
        }
        run.checkCount("rejected schedules", rejected, attempts);
        NANOSECONDS.sleep(run.durationNanos(100));
        return "the Timer died and rejected %d schedules".formatted(rejected);
    }

    private static final class Eviction extends Job {
        private final AtomicBoolean died;

        Eviction(Run run, AtomicBoolean died) {
            super(run);
            this.died = died;
        }

        @Override
        void fire() {
            // The handler runs once the Timer has closed itself, and keeps the stack trace off stderr.
            Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> died.set(true));
            throw new IllegalArgumentException("no such cache region");
        }
    }
}
