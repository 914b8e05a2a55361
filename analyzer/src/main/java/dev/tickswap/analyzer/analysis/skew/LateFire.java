package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.recording.Span;
import org.jspecify.annotations.Nullable;

/**
 * One fire and why it was late.
 *
 * @param timeNanos when it ran, since the epoch
 * @param offsetNanos the same, from the start of its recording
 * @param jvm see {@link Jvm#label}
 * @param source its recording
 * @param blockedBy the task that held its worker longest, if any did
 * @param blockedForNanos how much of the skew that one run took
 * @param blockedUntilNanos when the worker became free, from the start of the recording
 */
public record LateFire(
        long timeNanos,
        long offsetNanos,
        String host,
        String jvm,
        String source,
        String scheduler,
        String task,
        long skewNanos,
        long periodNanos,
        Causes causes,
        @Nullable String blockedBy,
        long blockedForNanos,
        long blockedUntilNanos) {
    /** From its deadline to its start. */
    public Span span() {
        return new Span(timeNanos - Math.max(0, skewNanos - causes.clockNanos()), timeNanos);
    }
}
