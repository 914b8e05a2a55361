package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Totals;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A scheduler's exact totals, kept whether or not anything records. The hot path cannot afford atomic instructions, so
 * what changes under the queue's lock is in plain fields, and each worker counts its own runs. A reader may be a moment
 * behind.
 */
public class SchedulerTotals {
    private final Workers workers = new Workers();
    private final Counter addedWithoutLock = new Counter();
    private final Counter cancelled = new Counter();
    private final Counter held = new Counter();
    /** Counts towards both of the above. */
    private final Counter cancelledAndHeld = new Counter();

    private final Counter failed = new Counter();
    private final Counter rejected = new Counter();
    private final AtomicLong maxSkewNanos = new AtomicLong();

    private long added;
    private long cascades;
    private long moved;
    private long wakeups;
    private long lockWaits;
    private long lockWaitNanos;
    private int peakDepth;

    /** A task has entered the queue, as an add or as a re-arming. Needs the queue's lock. */
    public final void countQueued(boolean isAdd, int depth) {
        if (isAdd) {
            added++;
        }
        if (depth > peakDepth) {
            peakDepth = depth;
        }
    }

    /** An add to a scheduler that has no lock to count it under. */
    public final void countAdd() {
        addedWithoutLock.add(1);
    }

    /** A depth that such a scheduler has reached. A race may lose one. */
    public final void notePeak(int depth) {
        countQueued(false, depth);
    }

    /** Needs the queue's lock. */
    public final void countWakeup() {
        wakeups++;
    }

    /** Needs the queue's lock. */
    public final void countLockWait(long nanos) {
        lockWaits++;
        lockWaitNanos += nanos;
    }

    /** Needs the queue's lock. */
    public final void countCascade(int timers) {
        cascades++;
        moved += timers;
    }

    public final void countCancel() {
        cancelled.add(1);
    }

    /** A cancel that leaves its task in the queue, in one step. */
    public final void countHeldCancel() {
        cancelledAndHeld.add(1);
    }

    public final void countRejection() {
        rejected.add(1);
    }

    /** Cancelled tasks have been left in the queue or, if negative, have gone from it. */
    public final void countHeld(long tasks) {
        held.add(tasks);
    }

    final void countFailure() {
        failed.add(1);
    }

    final void noteSkew(long nanos) {
        long seen = maxSkewNanos.get();
        while (nanos > seen && !maxSkewNanos.compareAndSet(seen, nanos)) {
            seen = maxSkewNanos.get();
        }
    }

    public final Workers workers() {
        return workers;
    }

    /** Cancelled tasks still queued. A cancel that races with its task's leaving can put this off for a moment. */
    public final long held() {
        return held.sum() + cancelledAndHeld.sum();
    }

    public final Totals totals() {
        long fired = workers.runs();
        long cancels = cancelled.sum() + cancelledAndHeld.sum();
        // The adds are read last, so that no more is seen to have left than to have come.
        VarHandle.acquireFence();
        return new Totals(
                added + addedWithoutLock.sum(),
                fired,
                cancels,
                failed.sum(),
                rejected.sum(),
                cascades,
                moved,
                wakeups,
                lockWaits,
                lockWaitNanos);
    }

    /** The greatest depth since the last call, given the depth now. */
    public final int takePeakDepth(int depth) {
        int peak = Math.max(peakDepth, depth);
        peakDepth = depth;
        return peak;
    }

    /** The greatest skew since the last call. */
    public final long takeMaxSkewNanos() {
        return maxSkewNanos.getAndSet(0);
    }
}
