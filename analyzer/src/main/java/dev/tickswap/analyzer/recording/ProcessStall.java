package dev.tickswap.analyzer.recording;

/** A stall as the agent saw it. If {@code throttled}, the process's container had used up its CPU quota. */
public record ProcessStall(long timeNanos, long durationNanos, boolean throttled) implements Event.Stall {}
