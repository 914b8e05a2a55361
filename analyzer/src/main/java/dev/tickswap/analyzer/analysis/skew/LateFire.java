package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import org.jspecify.annotations.Nullable;

/**
 * One fire and why it was late.
 *
 * @param offsetNanos when it ran, from the start of its recording
 * @param jvm see {@link Jvm#label}
 * @param source its recording
 * @param blockedBy the task that held its worker longest, if any did
 * @param blockedForNanos how much of the skew that one run took
 * @param blockedUntilNanos when the worker became free, from the start of the recording
 */
public record LateFire(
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
        long blockedUntilNanos) {}
