package dev.tickswap.analyzer.analysis.measure;

/** A recording's span. Figures are measured from {@code fromNanos}, which is later than the start after a warm-up. */
public record Window(long startNanos, long fromNanos, long endNanos) {
    public boolean hasWarmUp() {
        return fromNanos > startNanos;
    }

    /** Without a warm-up this is true of any time: a run that began before the recording may end within it. */
    public boolean measures(long timeNanos) {
        return timeNanos >= fromNanos || !hasWarmUp();
    }

    /** A time as an offset from the start. */
    public long offsetOf(long timeNanos) {
        return Math.max(0, timeNanos - startNanos);
    }

    /** Whether a wall-clock time is not after the start. */
    public boolean startsAfter(long epochMillis) {
        return epochMillis <= startNanos / 1_000_000;
    }

    /** A running total's value when measuring began, given a reading on either side. */
    public long interpolate(long earlierNanos, long earlier, long laterNanos, long later) {
        return earlier
                + Math.round((double) (later - earlier) * (fromNanos - earlierNanos) / (laterNanos - earlierNanos));
    }
}
