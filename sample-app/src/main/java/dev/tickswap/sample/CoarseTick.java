package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

/** A lease is renewed 30 ms after each renewal, which a scheduler that wakes only at coarse ticks cannot do. */
final class CoarseTick {
    private CoarseTick() {}

    static String perform(Run run) throws InterruptedException {
        Job renewal = new RenewLease(run);
        try (Scheduler scheduler = Scheduler.open(run, "lease")) {
            scheduler.repeat(renewal, run.scaledNanos(30), run.scaledNanos(30), Scheduler.Repeat.FIXED_DELAY);
            NANOSECONDS.sleep(run.durationNanos(1_500));
        }
        return "%d renewals".formatted(renewal.runs());
    }

    private static final class RenewLease extends Job {
        RenewLease(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
