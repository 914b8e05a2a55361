package dev.tickswap.analyzer.agentless;

import dev.tickswap.analyzer.recording.Span;

/** Stretches of time, added up. {@code firstNanos} is the start of the first, and {@code lastNanos} the end of the last. */
record Spans(long count, long totalNanos, long longestNanos, long firstNanos, long lastNanos) {
    static final Spans NONE = new Spans(0, 0, 0, Long.MAX_VALUE, Long.MIN_VALUE);

    /** One stretch, of which {@code nanos} count. */
    static Spans of(long startNanos, long endNanos, long nanos) {
        return new Spans(1, nanos, nanos, startNanos, endNanos);
    }

    Spans plus(Spans other) {
        return new Spans(
                count + other.count,
                totalNanos + other.totalNanos,
                Math.max(longestNanos, other.longestNanos),
                Math.min(firstNanos, other.firstNanos),
                Math.max(lastNanos, other.lastNanos));
    }

    Span span() {
        return new Span(firstNanos, lastNanos);
    }

    /** From the first to the last. */
    long extentNanos() {
        return count == 0 ? 0 : lastNanos - firstNanos;
    }
}
