package dev.tickswap.agent.probe;

/**
 * A worker's latest runs with no rest between them, from which a late run learns what it waited behind. Only the runs
 * that no later one outlasted are kept, since a longer and later run always explains more.
 */
final class BusyStretch {
    private static final int KEPT = 16;
    private static final long LONG_AGO_NANOS = 1L << 60;

    /** Less is an event loop's own way from its wait to a timer. */
    private static final long LEAST_OTHER_WORK_NANOS = 1_000_000;

    private final long[] starts = new long[KEPT];
    private final long[] ends = new long[KEPT];
    private final TaskName[] tasks = new TaskName[KEPT];
    private int size;
    private long since;

    /** Fills in what a run with a known skew waited behind. If that is nothing, a new stretch begins. */
    void explain(Run run, long startNanos) {
        run.busy = 0;
        run.freeFor = 0;
        run.blockedBy = null;
        run.blockedFor = 0;
        restartIfRested(run.skew, startNanos);
        if (size == 0) {
            return;
        }
        // Measured back from the start, as a skew can be too long to subtract from a time.
        run.freeFor = startNanos - ends[size - 1];
        run.busy = Math.min(run.skew, startNanos - since) - run.freeFor;
        for (int index = 0; index < size; index++) {
            long overlap = Math.min(run.skew, startNanos - starts[index]) - (startNanos - ends[index]);
            if (overlap > run.blockedFor) {
                run.blockedFor = overlap;
                run.blockedBy = tasks[index];
            }
        }
    }

    /** Begins a new stretch with a run that was not yet due when the last one ended. */
    void restartIfRested(long skewNanos, long startNanos) {
        if (size == 0 || startNanos - ends[size - 1] >= skewNanos) {
            restart(startNanos);
        }
    }

    void add(TaskName task, long startNanos, long endNanos) {
        while (size == KEPT || (size > 0 && ends[size - 1] - starts[size - 1] <= endNanos - startNanos)) {
            size--;
        }
        starts[size] = startNanos;
        ends[size] = endNanos;
        tasks[size++] = task;
    }

    /** Before a run, fills the time in which the worker was awake and ran no timer with its other work. */
    void addOtherWork(long awakeNanos, long startNanos) {
        boolean unbroken = size > 0 && startNanos - ends[size - 1] <= awakeNanos;
        long fromNanos = unbroken ? ends[size - 1] : startNanos - awakeNanos;
        if (startNanos - fromNanos >= LEAST_OTHER_WORK_NANOS) {
            if (!unbroken) {
                restart(fromNanos);
            }
            add(TaskName.OTHER_WORK, fromNanos, startNanos);
        }
    }

    /**
     * Starts with a run whose beginning was missed. Whatever is overdue has waited for a busy worker all along, but for
     * this task only since it was seen.
     */
    void resume(TaskName task, long seenNanos, long endNanos) {
        restart(endNanos - LONG_AGO_NANOS);
        add(task, seenNanos, endNanos);
    }

    /** Starts afresh, after runs that were not timed. */
    void restart(long startNanos) {
        size = 0;
        since = startNanos;
    }
}
