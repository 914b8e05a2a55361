package dev.tickswap.agent.probe;

/** What is read from a live scheduler. No method takes the queue's lock. */
public interface SchedulerGauge {
    /** Running, shut down, or collected. */
    State state();

    int depth();

    /** Empty without a wheel. */
    int[] timersPerLevel();

    boolean removeOnCancel();
}
