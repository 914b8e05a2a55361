package dev.tickswap.agent.source.netty;

import dev.tickswap.agent.probe.CascadeRecorder;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryScheduler;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;

/**
 * One {@code HashedWheelTimer}. Its cascades are those of our own hashed wheel: the timers that a scan passes over as they
 * are due in a later round.
 */
final class Wheel extends LibraryScheduler {
    static final LibraryField WORK = LibraryField.ofObject("task");

    private static final LibraryField TICK = LibraryField.ofLong("tickDuration");
    private static final LibraryField START = LibraryField.ofLong("startTime");
    private static final LibraryField BUCKETS = LibraryField.ofObject("wheel");
    private static final LibraryField THREAD = LibraryField.ofObject("workerThread");
    private static final LibraryField PENDING = LibraryField.ofObject("pendingTimeouts");
    private static final LibraryField HEAD = LibraryField.ofObject("head");
    private static final LibraryField NEXT = LibraryField.ofObject("next");
    private static final LibraryField DEADLINE = LibraryField.ofLong("deadline");
    private static final LibraryField STATE = LibraryField.ofInt("state");
    private static final int WAITING = 0;
    private static final int CANCELLED = 1;
    /** How many timers {@link #overdueNanos} looks at, in all buckets together. A bucket's first ones are its oldest. */
    private static final int OLDEST = 16_384;

    private final long tickNanos;
    /** Netty's own count, which includes the cancelled until the next tick. */
    private final AtomicLong pending;

    // Only the wheel's thread uses these two.
    private final CascadeRecorder cascades;
    private int passedOver;

    Wheel(Object timer, SchedulerProbe probe) {
        super(timer, probe);
        tickNanos = TICK.readLong(timer);
        pending = (AtomicLong) PENDING.read(timer);
        cascades = new CascadeRecorder(probe);
        probe.nameAfter(((Thread) THREAD.read(timer)).getName());
        probe.describeWheel(tickNanos, List.of(bucketsOf(timer).length));
    }

    static long idOf(Object timeout) {
        return idOf(timeout, DEADLINE.readLong(timeout));
    }

    /** Starts the clock of a run. Netty runs a timer at the first tick after its deadline. */
    void time(WorkerProbe worker, Object timer, Object timeout) {
        long nowNanos = System.nanoTime();
        long deadlineNanos = DEADLINE.readLong(timeout);
        long skewNanos = nowNanos - START.readLong(timer) - deadlineNanos;
        worker.time(nowNanos, skewNanos, tickNanos - Math.floorMod(deadlineNanos, tickNanos), 0);
    }

    void passOver() {
        if (passedOver++ == 0) {
            cascades.cascading();
        }
    }

    void endBatch() {
        int timers = passedOver;
        if (timers > 0) {
            passedOver = 0;
            cascades.cascaded(0, timers);
            cascades.write();
        }
    }

    @Override
    public int depth() {
        return (int) Math.max(0, Math.min(pending.get(), Integer.MAX_VALUE));
    }

    @Override
    public void forEachPending(int limit, PendingVisitor visitor) {
        Object timer = subject();
        if (timer == null) {
            return;
        }
        int depth = depth();
        int stride = stride(depth, limit);
        long nowNanos = System.nanoTime() - START.readLong(timer);
        walk(timer, depth, (timeout, index) -> {
            if (index % stride == 0 && index / stride < limit) {
                long dueInNanos = DEADLINE.readLong(timeout) - nowNanos;
                visitor.visit(idOf(timeout), WORK.read(timeout), 0, dueInNanos, STATE.readInt(timeout) == CANCELLED);
            }
        });
    }

    /** Counts from the tick at which a timer should have run. */
    @Override
    public long overdueNanos() {
        Object timer = subject();
        if (timer == null) {
            return 0;
        }
        long nowNanos = System.nanoTime() - START.readLong(timer);
        long[] earliest = {nowNanos};
        walk(timer, Math.max(1, OLDEST / bucketsOf(timer).length), (timeout, index) -> {
            if (STATE.readInt(timeout) == WAITING) {
                earliest[0] = Math.min(earliest[0], DEADLINE.readLong(timeout));
            }
        });
        return Math.max(0, nowNanos - (Math.floorDiv(earliest[0], tickNanos) + 1) * tickNanos);
    }

    /** Misses the timers that were added since the last tick. They wait in a queue that only its own thread may read. */
    private static void walk(Object timer, int mostPerBucket, ObjIntConsumer<Object> visitor) {
        int index = 0;
        for (Object bucket : bucketsOf(timer)) {
            Object timeout = HEAD.readOrNull(bucket);
            for (int seen = 0; timeout != null && seen < mostPerBucket; seen++) {
                visitor.accept(timeout, index++);
                timeout = NEXT.readOrNull(timeout);
            }
        }
    }

    private static Object[] bucketsOf(Object timer) {
        return (Object[]) BUCKETS.read(timer);
    }
}
