package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.util.Locale;

/** A shell stops this process in the middle of a short job, as a paused container or a frozen function is stopped. */
final class ProcessStalled {
    private ProcessStalled() {}

    static String perform(Run run) throws InterruptedException, IOException {
        if (System.getProperty("os.name", "").startsWith("Windows")) {
            throw new UsageException("process-stalled needs a system with sh and kill");
        }
        long stopNanos = run.durationNanos(2_000);
        long pid = ProcessHandle.current().pid();
        String script = String.format(
                Locale.ROOT, "read go && kill -STOP %d && sleep %.3f; kill -CONT %d", pid, stopNanos / 1e9, pid);
        Process shell = new ProcessBuilder("sh", "-c", script).start();
        Job work = new ShortJob(run);
        Job beat = new Beat(run);
        try (Scheduler scheduler = Scheduler.open(run, "frozen-jobs")) {
            scheduler.repeat(work, 0, run.scaledNanos(100), Scheduler.Repeat.FIXED_DELAY);
            scheduler.repeat(beat, 0, run.scaledNanos(50), Scheduler.Repeat.FIXED_RATE);
            run.await("the job to settle in", run.scaledNanos(1_000), () -> work.runs() >= 8);
            shell.getOutputStream().write('\n');
            shell.getOutputStream().close();
            run.checkCount("exit status of the shell", shell.waitFor(), 0);
            long runs = work.runs() + 3;
            run.await("the job to resume", run.scaledNanos(400), () -> work.runs() >= runs);
        }
        return "stopped for %d ms".formatted(NANOSECONDS.toMillis(stopNanos));
    }

    private static final class ShortJob extends Job {
        private final long workNanos;

        ShortJob(Run run) {
            super(run);
            workNanos = run.scaledNanos(30);
        }

        @Override
        void fire() {
            Run.sleepUntil(System.nanoTime() + workNanos);
        }
    }

    private static final class Beat extends Job {
        Beat(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
