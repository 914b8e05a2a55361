package dev.tickswap.agent.recording;

import static dev.tickswap.agent.recording.DiskBudget.MB;

import dev.tickswap.core.config.OptionException;

/**
 * One budget for the slices of an {@code ab}, in a JVM whose own recording keeps their chunks. Together they take at most
 * a third of the free space, and aim for at most half of that recording. What is left is spread evenly over the slices to
 * come, so that the last is sampled like the first.
 */
final class Series {
    /** A start and a stop each begin a chunk, which takes about 300 KB under JFR's default settings. */
    private static final long CUT_BYTES = 600 * 1024;
    /** With fewer, a slice would have no percentiles. */
    private static final long FEWEST_EVENTS_PER_SECOND = 200;

    private final long eachMillis;
    private final long firstFreeBytes;
    private final long aimBytes;
    private int left;
    private long eventsPerSecond = Long.MAX_VALUE;

    /** Throws OptionException if the chunks alone would take too much. */
    Series(int count, long eachMillis, long freeBytes, long othersMaxBytes) {
        this.left = count;
        this.eachMillis = Math.max(1, eachMillis);
        this.firstFreeBytes = freeBytes;
        this.aimBytes = Math.min(freeBytes / 3, othersMaxBytes / 2);
        if (count * CUT_BYTES > freeBytes / 3) {
            throw new OptionException("the slices would add " + (count * CUT_BYTES + MB - 1) / MB
                    + " MB to the JVM's own JFR recording, which is over a third of the " + freeBytes / MB
                    + " MB that are free there; give fewer --runs");
        }
    }

    /** Call before each recording. Throws OptionException if the third is spent. */
    void next(long freeBytes) {
        long spentBytes = Math.max(0, firstFreeBytes - freeBytes);
        if (spentBytes + CUT_BYTES > firstFreeBytes / 3) {
            throw new OptionException("a third of the free space for JFR's files has gone since the first slice");
        }
        // One share stays unspent, as the sizes are estimates.
        long eachBytes = (aimBytes - spentBytes) / (Math.max(1, left--) + 1) - CUT_BYTES;
        eventsPerSecond = Math.max(FEWEST_EVENTS_PER_SECOND, eachBytes / eachMillis * (1000 / DiskBudget.EVENT_BYTES));
    }

    long eventsPerSecond() {
        return eventsPerSecond;
    }
}
