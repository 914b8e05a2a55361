package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.core.event.ChangeCause;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's move to another engine, policy or tick.
 *
 * @param timeNanos when it began, since the epoch
 * @param offsetNanos the same, from the start of its recording
 * @param jvm see {@link Jvm#label}
 * @param cause {@code swap}, {@code auto-tick} or {@code fallback}
 * @param tasks how many were moved
 * @param dropped the cancelled tasks that it freed
 * @param longestStallNanos the longest that it kept the application from the queue
 * @param tickNanos the tick from then on
 */
public record EngineChange(
        long timeNanos,
        long offsetNanos,
        long durationNanos,
        String jvm,
        String scheduler,
        String fromEngine,
        String engine,
        ChangeCause cause,
        @Nullable String reason,
        long tasks,
        long dropped,
        long longestStallNanos,
        long tickNanos) {}
