package dev.tickswap.sample;

import dev.tickswap.sample.Scheduler.Repeat;

/** A 25 ms heartbeat shares its thread with a 400 ms job that runs every second. */
final class SharedThread {
    private SharedThread() {}

    static String perform(Run run, Repeat repeat) throws InterruptedException {
        long beatNanos = run.scaledNanos(25);
        long secondNanos = run.scaledNanos(1_000);
        long exports = Math.max(1, run.durationNanos(3_000) / secondNanos);
        Job heartbeat = new Heartbeat(run);
        Job export = new SlowExport(run, exports);
        try (Scheduler scheduler = Scheduler.open(run, "housekeeping")) {
            scheduler.repeat(heartbeat, beatNanos, beatNanos, repeat);
            scheduler.repeat(export, secondNanos / 2, secondNanos, Repeat.FIXED_RATE);
            run.await("the slow job", exports * secondNanos, () -> export.runs() >= exports);
            // Enough beats to get past those that the last job held up.
            long beats = heartbeat.runs() + 20;
            run.await("the heartbeat to resume", secondNanos, () -> heartbeat.runs() >= beats);
        }
        run.checkCount("slow jobs", export.runs(), exports);
        return "%d beats around %d slow jobs".formatted(heartbeat.runs(), exports);
    }

    private static final class Heartbeat extends Job {
        Heartbeat(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }

    private static final class SlowExport extends Job {
        private final long workNanos;
        private final long lastRun;

        SlowExport(Run run, long lastRun) {
            super(run);
            this.workNanos = run.scaledNanos(400);
            this.lastRun = lastRun;
        }

        @Override
        void fire() {
            Run.sleepUntil(System.nanoTime() + workNanos);
            if (runs() == lastRun) {
                cancel();
            }
        }
    }
}
