package dev.tickswap.analyzer.analysis.measure;

import dev.tickswap.analyzer.recording.Span;

/**
 * The time that is analyzed. Figures are measured from {@code fromNanos}, which is later than the start after a warm-up.
 *
 * @param recorded the whole recording, of which this may be a stretch
 */
public record Window(long startNanos, long fromNanos, long endNanos, Span recorded) {
    public boolean isStretch() {
        return !recorded.equals(new Span(startNanos, endNanos));
    }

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

    /** Whether a wall-clock time is not after the start of the whole recording. */
    public boolean startsAfter(long epochMillis) {
        return epochMillis <= recorded.fromNanos() / 1_000_000;
    }

    /** A running total's value when measuring began, given a reading on either side. */
    public long interpolate(long earlierNanos, long earlier, long laterNanos, long later) {
        return earlier
                + Math.round((double) (later - earlier) * (fromNanos - earlierNanos) / (laterNanos - earlierNanos));
    }
}
