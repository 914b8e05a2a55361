package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

/** Health probes are all started together, so they come due together in every period. */
final class Herd {
    private Herd() {}

    static String perform(Run run) throws InterruptedException {
        int probes = run.size(20);
        try (Scheduler scheduler = Scheduler.open(run, "probes")) {
            for (int probe = 0; probe < probes; probe++) {
                scheduler.repeat(new Probe(run), 0, run.scaledNanos(900), Scheduler.Repeat.FIXED_RATE);
            }
            NANOSECONDS.sleep(run.durationNanos(3_400));
        }
        return "%d probes in one phase".formatted(probes);
    }

    private static final class Probe extends Job {
        private final long workNanos;

        Probe(Run run) {
            super(run);
            workNanos = run.scaledNanos(20);
        }

        @Override
        void fire() {
            Run.sleepUntil(System.nanoTime() + workNanos);
        }
    }
}
