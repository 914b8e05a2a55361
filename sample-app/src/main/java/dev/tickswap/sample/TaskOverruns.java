package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

/** A reporter is due every 200 ms. Three runs in ten take 700 ms, and the rest make up for them. */
final class TaskOverruns {
    private TaskOverruns() {}

    static String perform(Run run) throws InterruptedException {
        Job reporter = new Reporter(run);
        try (Scheduler scheduler = Scheduler.open(run, "metrics")) {
            scheduler.repeat(reporter, 0, run.scaledNanos(200), Scheduler.Repeat.FIXED_RATE);
            NANOSECONDS.sleep(run.durationNanos(2_500));
            run.await("the reporter to catch up", run.scaledNanos(2_500), () -> reporter.runs() >= 10);
        }
        return "%d reports".formatted(reporter.runs());
    }

    private static final class Reporter extends Job {
        private final long slowNanos;

        Reporter(Run run) {
            super(run);
            slowNanos = run.scaledNanos(700);
        }

        @Override
        void fire() {
            if ((runs() - 1) % 10 < 3) {
                Run.sleepUntil(System.nanoTime() + slowNanos);
            }
        }
    }
}
