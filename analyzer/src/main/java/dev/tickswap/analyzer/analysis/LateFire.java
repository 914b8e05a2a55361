package dev.tickswap.analyzer.analysis;

import org.jspecify.annotations.Nullable;

/**
 * One fire and why it was late.
 *
 * @param offsetNanos when it ran, from the start of its recording
 * @param blockedBy the task that held its worker longest, if any did
 */
public record LateFire(
        long offsetNanos,
        String host,
        String scheduler,
        String task,
        long skewNanos,
        long periodNanos,
        Causes causes,
        @Nullable String blockedBy) {}
