package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.recording.Span;

/**
 * When a scheduler was on an engine. It may have left the engine in between and come back.
 *
 * @param fromOffsetNanos from the start of the recording, as is {@code untilOffsetNanos}
 * @param durationNanos its time on the engine; of several schedulers, the longest
 * @param current it was last seen on this engine
 */
public record ActiveTime(long fromOffsetNanos, long untilOffsetNanos, long durationNanos, boolean current) {
    public Span span(long recordingStartNanos) {
        return new Span(recordingStartNanos + fromOffsetNanos, recordingStartNanos + untilOffsetNanos);
    }

    /** With another time of the same scheduler. */
    ActiveTime then(ActiveTime other) {
        return with(other, durationNanos + other.durationNanos);
    }

    /** With that of another scheduler. */
    public ActiveTime beside(ActiveTime other) {
        return with(other, Math.max(durationNanos, other.durationNanos));
    }

    private ActiveTime with(ActiveTime other, long nanos) {
        return new ActiveTime(
                Math.min(fromOffsetNanos, other.fromOffsetNanos),
                Math.max(untilOffsetNanos, other.untilOffsetNanos),
                nanos,
                current || other.current);
    }
}
