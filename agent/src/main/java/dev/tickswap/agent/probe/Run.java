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
    public int weight;

    /** This run was handed off by {@code trigger}, and so has waited behind whatever that did. */
    void waitedBehind(Run trigger) {
        busy = trigger.busy;
        freeFor = trigger.freeFor;
        blockedBy = trigger.blockedBy;
        blockedFor = trigger.blockedFor;
    }

    /**
     * This run was handed to a pool of workers, and the hand-off and {@link #busy} are two accounts of one wait. Keeps the
     * second, which names a task, unless the pool was mostly busy with work that is no timer's.
     */
    void keepOneAccount() {
        if (busy >= handOff / 2) {
            handOff = 0;
        } else {
            busy = 0;
            freeFor = 0;
            blockedBy = null;
            blockedFor = 0;
        }
    }
}
