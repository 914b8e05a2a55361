package dev.tickswap.agent.jfr;

import java.io.File;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Makes a recording's maximum size and age hold.
 *
 * <p>JFR drops whole chunks only, and ends one only when it reaches 12 MB. Left to itself, a quiet JVM would keep days
 * of a recording that is bounded to minutes, and one bounded to 10 MB could end with next to nothing.
 */
final class ChunkCutter {
    /** A chunk is at most this share of a bound. */
    private static final int CHUNKS_PER_BOUND = 4;
    /** Every chunk repeats up to 200 KB of metadata. Cutting at less would fill the recording with nothing else. */
    private static final long LEAST_BYTES = 256 * 1024;

    private static final Duration LEAST_AGE = Duration.ofSeconds(1);
    /** JFR writes to the chunk's file each second. A poll that missed one write would double a chunk. */
    private static final long POLL_MILLIS = 200;

    private ChunkCutter() {}

    /** Call once the recording has started. Does nothing if it has no bound. */
    static void follow(Recording recording) {
        if (recording.getMaxAge() == null && recording.getMaxSize() == 0) {
            return;
        }
        // Not a scheduled task, since that scheduler would show up among the application's.
        Thread cutter = new Thread(null, () -> cutWhileRunning(recording), "tickswap-record-bounds", 0, false);
        cutter.setDaemon(true);
        cutter.setContextClassLoader(null);
        cutter.start();
    }

    private static void cutWhileRunning(Recording recording) {
        long cutNanos = System.nanoTime();
        while (recording.getState() == RecordingState.RUNNING) {
            if (isFull(recording, Duration.ofNanos(System.nanoTime() - cutNanos))) {
                // A snapshot ends the current chunk, and copies nothing.
                FlightRecorder.getFlightRecorder().takeSnapshot().close();
                cutNanos = System.nanoTime();
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    private static boolean isFull(Recording recording, Duration chunkAge) {
        Duration maxAge = recording.getMaxAge();
        long maxBytes = recording.getMaxSize();
        return (maxAge != null
                        && chunkAge.compareTo(LEAST_AGE) >= 0
                        && chunkAge.compareTo(maxAge.dividedBy(CHUNKS_PER_BOUND)) >= 0)
                || (maxBytes > 0 && currentChunkBytes() >= Math.max(LEAST_BYTES, maxBytes / CHUNKS_PER_BOUND));
    }

    private static long currentChunkBytes() {
        File[] chunks = new File(System.getProperty("jdk.jfr.repository", "")).listFiles();
        return chunks == null
                ? 0
                : Arrays.stream(chunks)
                        .max(Comparator.comparingLong(File::lastModified).thenComparing(File::getName))
                        .map(File::length)
                        .orElse(0L);
    }
}
