package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.core.engine.TimerAccess;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/*
 * Counts the executor's own tasks exactly, with no object per task and no lock.
 *
 * To the JDK every negative heapIndex means "not queued", so those values are free for marks. When a cancel races with
 * the start of a one-shot, each side tries to mark the task, and the loser yields: a task is a fire or a cancel, never
 * both. A cancelled task that stays queued has a mark in its unused result field, and whoever removes that mark takes
 * the task off the count.
 */
final class PlainTasks {
    /** The position of a task that {@code schedule} has made and not yet queued. No queue has such an index. */
    static final int NEW = Integer.MAX_VALUE;
    /** That of a task which is in the {@link Intake}. */
    static final int HANDED_OVER = NEW - 1;
    /** That of a task which was cancelled while it was in the intake. */
    static final int WITHDRAWN = -5;

    private static final int STARTED = -2;
    private static final int CANCELLED = -3;
    private static final int REJECTED = -4;
    private static final Object HELD = new Object();

    private PlainTasks() {}

    /** Whether queueing this task is its add, and no re-arming. */
    static boolean isNew(Runnable task) {
        return task.getClass() == Futures.TYPE && Futures.position(task) == NEW;
    }

    /** Returns false if the task has been counted as cancelled, and so must not run. */
    static boolean claimRun(Runnable task) {
        return Futures.period(task) != 0 || Futures.mark(task, STARTED) != CANCELLED;
    }

    static void rejected(Runnable task) {
        Futures.setPosition(task, REJECTED);
    }

    static boolean wasRejected(Runnable task) {
        return Futures.position(task) == REJECTED;
    }

    /** Called by the one thread whose cancel succeeded, before the executor removes the task if it is going to. */
    static void cancelled(Runnable task, ScheduledThreadPoolExecutor executor, Pool pool) {
        int position = Futures.latestPosition(task);
        if (position == TimerAccess.NOT_QUEUED && Futures.period(task) == 0) {
            position = Futures.mark(task, CANCELLED);
        }
        if (position == STARTED || position == REJECTED || (position < 0 && pool.stopped)) {
            return;
        }
        boolean retained = position >= 0 && !pool.removesCancelled && !Pools.removesOnCancel(executor);
        if (retained) {
            hold(task, pool);
        }
        SchedulerProbe probe = pool.probe;
        probe.countCancel();
        long timerId = Futures.sequence(task);
        boolean periodic = Futures.period(task) != 0;
        if (probe.records(timerId, periodic)) {
            probe.recordCancel(timerId, Futures.work(task), periodic, retained);
        }
    }

    /** A periodic task has been queued again. A cancel at that moment found nothing to remove. */
    static void rearmed(Runnable task, ScheduledThreadPoolExecutor executor, Pool pool) {
        if (Pool.isCancelled(task) && Futures.latestPosition(task) >= 0) {
            if (pool.removesCancelled) {
                pool.jdkQueue.remove(task);
                Pools.tryTerminate(executor);
            } else {
                hold(task, pool);
            }
        }
    }

    /** Counts a cancelled task as held, unless it is already or has left meanwhile. */
    static void hold(Runnable task, Pool pool) {
        if (Futures.swapMark(task, null, HELD)) {
            pool.probe.countHeld(1);
            if (Futures.latestPosition(task) < 0) {
                release(task, pool.probe);
            }
        }
    }

    /** A task's position has just been set to not queued. */
    static void left(Runnable task, SchedulerProbe probe) {
        // Either a racing hold sees the position, or we see its mark. No hold can race where cancels remove.
        if (!Pools.removesOnCancel(Futures.executor(task))) {
            VarHandle.fullFence();
        }
        release(task, probe);
    }

    static void release(Runnable task, SchedulerProbe probe) {
        if (Futures.swapMark(task, HELD, null)) {
            probe.countHeld(-1);
        }
    }
}
