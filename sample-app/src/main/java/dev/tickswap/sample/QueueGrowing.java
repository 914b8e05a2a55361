package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;

/** Each call gets a 12-hour timeout. Calls that succeed cancel theirs; the one in four that fails forgets to. */
final class QueueGrowing {
    private static final int ONE_IN = 4;

    private QueueGrowing() {}

    static String perform(Run run) {
        long durationNanos = run.durationNanos(3_500);
        long calls = Math.max(ONE_IN, Math.round(run.size(8_000) * (durationNanos / 1e9)));
        long startNanos = System.nanoTime();
        try (Scheduler scheduler = Scheduler.open(run, "call-expiry")) {
            for (long call = 1; call <= calls; call++) {
                Run.sleepUntil(startNanos + Run.spread(durationNanos, call, calls));
                Job timeout = new Expire(run);
                scheduler.once(timeout, HOURS.toNanos(12));
                if (call % ONE_IN != 0) {
                    timeout.cancel();
                }
            }
        }
        return "%d timeouts left behind".formatted(calls / ONE_IN);
    }

    private static final class Expire extends Job {
        Expire(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
