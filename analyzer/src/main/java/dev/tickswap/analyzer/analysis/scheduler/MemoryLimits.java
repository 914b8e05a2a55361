package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.measure.Tally;

/** The memory that all groups of a recording share. */
public final class MemoryLimits {
    public static final int MAX_TASKS = 4096;

    /** Stands for the tasks that there was no room to tell apart. */
    public static final String OTHER_TASKS = "(other tasks)";

    public final Tally.Budget histograms = new Tally.Budget(3, 96, 512);
    private int tasks;

    /** The name under which a task that is new to a tally is kept. */
    public String admit(String task) {
        if (tasks == MAX_TASKS) {
            return OTHER_TASKS;
        }
        tasks++;
        return task;
    }
}
