package dev.tickswap.analyzer.analysis;

/** The memory that all groups of a recording share. */
final class Room {
    static final int MAX_TASKS = 4096;

    /** Stands for the tasks that there was no room to tell apart. */
    static final String OTHER_TASKS = "(other tasks)";

    final Tally.Budget histograms = new Tally.Budget(3, 96);
    private int tasks;

    /** The name under which a task that is new to a tally is kept. */
    String admit(String task) {
        if (tasks == MAX_TASKS) {
            return OTHER_TASKS;
        }
        tasks++;
        return task;
    }
}
