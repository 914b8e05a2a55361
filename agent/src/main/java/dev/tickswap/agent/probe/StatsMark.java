package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Totals;

/** What a scheduler was like at its last periodic statistics, which tells how much it needs new ones. */
public final class StatsMark {
    private static final long LONG_RUN_NANOS = 500_000_000;

    /** A long run counts as this many operations, so that a stuck task is told of before a busy scheduler. */
    private static final long LONG_RUN_URGENCY = 1L << 30;

    private long operations;
    private long shape;
    private long seenOperations;
    private long seenShape;
    private boolean changed;

    /** The last statistics showed a change, so one more must show that it has stopped. */
    private boolean owed = true;

    private long rounds;

    /** 0 if new statistics would say nothing new. Otherwise it grows with the activity and with the wait. */
    public double urgency(SchedulerProbe probe) {
        Totals totals = probe.totals();
        SchedulerGauge gauge = probe.gauge();
        boolean longRun = false;
        int running = 0;
        for (WorkerProbe worker : probe.workers()) {
            WorkerProbe.Sighting run = worker.sighting();
            running += run == null ? 0 : 1;
            longRun |= run != null && run.runningNanos() >= LONG_RUN_NANOS;
        }
        seenOperations = totals.operations() + totals.rejected();
        seenShape = ((gauge == null ? 0 : gauge.depth()) * 31L + running) * 31
                + probe.state().hashCode();
        changed = longRun || seenOperations != operations || seenShape != shape;
        return changed || owed
                ? (double) ++rounds * (1 + seenOperations - operations + (longRun ? LONG_RUN_URGENCY : 0))
                : 0;
    }

    /** Statistics were written after the last call of {@link #urgency}. */
    public void written() {
        owed = changed && shape != 0 && seenOperations != operations;
        operations = seenOperations;
        shape = seenShape;
        rounds = 0;
    }

    /** A new chunk needs statistics of every scheduler. */
    public void forget() {
        owed = true;
    }
}
