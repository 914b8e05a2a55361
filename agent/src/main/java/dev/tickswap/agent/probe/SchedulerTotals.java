package dev.tickswap.agent.probe;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A scheduler's exact totals, kept whether or not anything records. Those that only change under the queue's lock are
 * plain fields, which the hot path cannot afford to make atomic; their reader may be a moment behind.
 */
@SuppressWarnings("UnusedVariable") // Naming the result keeps the type of a handle's call exact, and so fast.
public class SchedulerTotals {
    private static final VarHandle FIRED = handle("fired");
    private static final VarHandle CANCELLED = handle("cancelled");
    private static final VarHandle FAILED = handle("failed");
    private static final VarHandle REJECTED = handle("rejected");
    private static final VarHandle HELD = handle("held");
    private static final VarHandle MAX_SKEW = handle("maxSkewNanos");

    private long added;
    private long cascades;
    private long moved;
    private long wakeups;
    private long lockWaits;
    private long lockWaitNanos;
    private int peakDepth;

    private volatile long fired;
    private volatile long cancelled;
    private volatile long failed;
    private volatile long rejected;
    private volatile long held;
    private volatile long maxSkewNanos;

    /** The totals at one moment. */
    public record Totals(
            long added,
            long fired,
            long cancelled,
            long failed,
            long rejected,
            long cascades,
            long moved,
            long wakeups,
            long lockWaits,
            long lockWaitNanos) {}

    /** A task has entered the queue, as an add or as a re-arming. Needs the queue's lock. */
    public final void countQueued(boolean isAdd, int depth) {
        if (isAdd) {
            added++;
        }
        if (depth > peakDepth) {
            peakDepth = depth;
        }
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
    final void countCascade(int timers) {
        cascades++;
        moved += timers;
    }

    public final void countCancel() {
        long unused = (long) CANCELLED.getAndAdd(this, 1L);
    }

    public final void countRejection() {
        long unused = (long) REJECTED.getAndAdd(this, 1L);
    }

    /** Cancelled tasks have been left in the queue or, if negative, have gone from it. */
    public final void countHeld(long tasks) {
        long unused = (long) HELD.getAndAdd(this, tasks);
    }

    final void countFire() {
        long unused = (long) FIRED.getAndAdd(this, 1L);
    }

    final void countFailure() {
        long unused = (long) FAILED.getAndAdd(this, 1L);
    }

    final void noteSkew(long nanos) {
        long seen = maxSkewNanos;
        while (nanos > seen && !MAX_SKEW.compareAndSet(this, seen, nanos)) {
            seen = maxSkewNanos;
        }
    }

    /** Cancelled tasks still queued. A cancel that races with its task's leaving can put this off for a moment. */
    public final long held() {
        return held;
    }

    public final Totals totals() {
        // Read before the adds, so that no more is seen to have left than to have come.
        long firedNow = fired;
        long cancelledNow = cancelled;
        return new Totals(
                added, firedNow, cancelledNow, failed, rejected, cascades, moved, wakeups, lockWaits, lockWaitNanos);
    }

    /** The greatest depth since the last call, given the depth now. */
    public final int takePeakDepth(int depth) {
        int peak = Math.max(peakDepth, depth);
        peakDepth = depth;
        return peak;
    }

    /** The greatest skew since the last call. */
    public final long takeMaxSkewNanos() {
        return (long) MAX_SKEW.getAndSet(this, 0L);
    }

    private static VarHandle handle(String name) {
        try {
            return MethodHandles.lookup().findVarHandle(SchedulerTotals.class, name, long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
