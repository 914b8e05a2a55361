package dev.tickswap.agent.probe;

import org.jspecify.annotations.Nullable;

/** One run's figures, in nanoseconds, as {@code docs/events.md} defines them. A worker fills the same one each time. */
public final class Run {
    public long timerId;
    public TaskName task = TaskName.UNKNOWN;
    /** Positive for a fixed rate, negative for a fixed delay. */
    public long period;

    public long skew;
    public long busy;
    public long freeFor;
    public @Nullable TaskName blockedBy;
    public long blockedFor;
    public long tickDelay;
    public long clockStep;
    public long handOff;
    public boolean outsideSample;
}
