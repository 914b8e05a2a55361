package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

/**
 * Hour-long timeouts are cancelled at once, and the queue keeps them for the hour. With {@code --decorate} the pool
 * has removeOnCancel on, to no effect.
 */
final class CancelledRetained {
    private CancelledRetained() {}

    static String perform(Run run) throws InterruptedException {
        int timeouts = run.size(20_000);
        long durationNanos = run.durationNanos(2_500);
        // Left open, so that a recording ends with the queue still full.
        Scheduler scheduler = Scheduler.open(run, "sessions", run.decorate());
        // A Timer drops cancelled tasks from the head of its queue, so a live one has to stay ahead of them.
        long sweepNanos = run.scaledNanos(500);
        Job sweep = new Sweep(run);
        scheduler.repeat(sweep, sweepNanos, sweepNanos, Scheduler.Repeat.FIXED_DELAY);
        for (int i = 0; i < timeouts; i++) {
            Job timeout = new SessionTimeout(run);
            scheduler.once(timeout, HOURS.toNanos(1));
            run.check(timeout.cancel(), "a pending timeout could not be cancelled");
        }
        NANOSECONDS.sleep(durationNanos);
        run.await("the live task", sweepNanos, () -> sweep.runs() > 0);
        return "%d hour-long timeouts cancelled".formatted(timeouts);
    }

    private static final class Sweep extends Job {
        Sweep(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }

    private static final class SessionTimeout extends Job {
        SessionTimeout(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
