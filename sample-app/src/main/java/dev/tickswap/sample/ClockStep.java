package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The wall clock jumps a minute ahead under a Timer, which then runs all its pending tasks at once. No JDK API sets
 * the clock, so this runs under libfaketime, which reads an offset for this process alone from a file.
 */
final class ClockStep {
    private static final long STEP_SECONDS = 60;
    private static final String SETUP = "clock-step needs libfaketime: LD_PRELOAD=/path/to/libfaketimeMT.so.1"
            + " FAKETIME_TIMESTAMP_FILE=NEW_FILE FAKETIME_NO_CACHE=1 FAKETIME_DONT_FAKE_MONOTONIC=1"
            + " FAKETIME_FORCE_MONOTONIC_FIX=0";

    private ClockStep() {}

    static String perform(Run run) throws InterruptedException, IOException {
        Path offsetFile = offsetFile();
        int timers = run.size(20);
        long durationNanos = run.durationNanos(2_000);
        Countdown reminders = new Countdown(run);
        try (Scheduler scheduler = Scheduler.open(run, "reminders")) {
            scheduler.once(reminders.newJob(), 0);
            reminders.await(0);
            for (int i = 1; i <= timers; i++) {
                scheduler.once(reminders.newJob(), Run.spread(durationNanos, i, timers));
            }
            NANOSECONDS.sleep(durationNanos / 4);
            step(offsetFile);
            // One that is due after the step, in case a stall let all the others run before it.
            scheduler.once(reminders.newJob(), 0);
            return "%d timers around a step of %d s".formatted(reminders.await(durationNanos), STEP_SECONDS);
        }
    }

    private static Path offsetFile() throws IOException {
        String name = System.getenv("FAKETIME_TIMESTAMP_FILE");
        if (name == null) {
            throw new UsageException(SETUP);
        }
        Path file = Path.of(name);
        if (Files.exists(file) && !Files.readString(file).strip().matches("(\\+0)?")) {
            throw new UsageException(file + " would be overwritten; name a new file, or one that holds only +0");
        }
        return file;
    }

    private static void step(Path offsetFile) throws IOException {
        long beforeMillis = wallAheadOfMonotonicMillis();
        // Renamed into place, because libfaketime reads the file on every look at the clock.
        Path next = Files.createTempFile(offsetFile.toAbsolutePath().getParent(), "offset", null);
        Files.move(Files.writeString(next, "+" + STEP_SECONDS + "\n"), offsetFile, StandardCopyOption.ATOMIC_MOVE);
        if (wallAheadOfMonotonicMillis() - beforeMillis < SECONDS.toMillis(STEP_SECONDS) / 2) {
            throw new UsageException("the wall clock alone did not step; " + SETUP);
        }
    }

    private static long wallAheadOfMonotonicMillis() {
        return System.currentTimeMillis() - NANOSECONDS.toMillis(System.nanoTime());
    }
}
