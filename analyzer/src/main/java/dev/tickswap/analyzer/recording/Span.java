package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Units;

/** A stretch of time, in nanoseconds since the epoch. */
public record Span(long fromNanos, long toNanos) {
    /** No time at all. It changes nothing in {@link #with}. */
    public static final Span NEVER = new Span(Long.MAX_VALUE, Long.MIN_VALUE);

    public static final Span ALWAYS = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

    public static Span at(long timeNanos) {
        return new Span(timeNanos, timeNanos);
    }

    /** An instant is not empty. */
    public boolean isEmpty() {
        return fromNanos > toNanos;
    }

    public long durationNanos() {
        return toNanos - fromNanos;
    }

    /** The end is left out, so that of two spans that touch only one has any given time. */
    public boolean contains(long timeNanos) {
        return timeNanos >= fromNanos && timeNanos < toNanos;
    }

    /** What both cover. Its duration is not positive if they do not overlap. */
    public Span within(Span other) {
        return new Span(Math.max(fromNanos, other.fromNanos), Math.min(toNanos, other.toNanos));
    }

    /** The least span that covers both. */
    public Span with(Span other) {
        return new Span(Math.min(fromNanos, other.fromNanos), Math.max(toNanos, other.toNanos));
    }

    public long overlapNanos(long startNanos, long endNanos) {
        return Math.max(0, Math.min(toNanos, endNanos) - Math.max(fromNanos, startNanos));
    }

    /** As {@code 2026-03-01 14:02:00 to 14:05:00 UTC (3 min)}. */
    public String describe() {
        return Clock.span(fromNanos, toNanos) + " (" + Units.duration(durationNanos()) + ")";
    }
}
