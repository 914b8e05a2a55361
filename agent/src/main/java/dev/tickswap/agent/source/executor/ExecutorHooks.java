package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.Lifecycle;
import dev.tickswap.agent.scheduler.Scheduler;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * What the woven JDK tells us, behind the barrier; {@link ExecutorEdits} says from where. Any of these may be cut short or
 * skipped at no cost but counts and events. The hooks in {@code FutureTask} and {@code ThreadPoolExecutor} run for every
 * task and pool in the JVM, and leave at a class check.
 */
public final class ExecutorHooks {
    private static final Callable<Object> NOTHING = new Callable<>() {
        @Override
        public Object call() {
            return this;
        }
    };

    private ExecutorHooks() {}

    // The executor's life

    public static void created(ScheduledThreadPoolExecutor executor) {
        KnownPools.created(executor);
    }

    public static void shuttingDown(ThreadPoolExecutor executor, boolean now) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            if (now) {
                pool.stopperId = Fields.threadId();
                pool.stopped = true;
            }
            Lifecycle.shutdown(pool.probe, now);
        }
    }

    public static void terminating(ThreadPoolExecutor executor) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            pool.probe.end(State.TERMINATED);
        }
    }

    // Scheduling

    public static void scheduling(ScheduledThreadPoolExecutor executor) {
        Pool pool = EventSinks.isOn() ? KnownPools.of(executor) : null;
        if (pool != null) {
            pool.probe.calls().begin();
        }
    }

    public static void decorated(
            RunnableScheduledFuture<?> inner,
            RunnableScheduledFuture<?> task,
            ScheduledThreadPoolExecutor executor,
            Object work) {
        if (task == inner) {
            Futures.setPosition(inner, PlainTasks.NEW);
            return;
        }
        Pool pool = task == null || Futures.isPlain(task) ? null : KnownPools.of(executor);
        if (pool != null) {
            PlainTasks.release(inner, pool.probe);
            ForeignTask.decorated(task, inner, work, pool).use();
        }
    }

    public static void rejecting(ScheduledThreadPoolExecutor executor, @Nullable Runnable task) {
        Pool pool = KnownPools.of(executor);
        if (pool == null || task == null) {
            return;
        }
        pool.probe.countRejection();
        ForeignTask notes = ForeignTask.of(task);
        if (Futures.isPlain(task)) {
            PlainTasks.rejected(task);
            Lifecycle.rejected(pool.probe, Futures.work(task));
        } else if (notes != null) {
            notes.rejected();
            Lifecycle.rejected(pool.probe, notes.name);
        }
    }

    public static void scheduled(
            @Nullable Object task, ScheduledThreadPoolExecutor executor, Object work, long delay, TimeUnit unit) {
        boolean recording = EventSinks.isOn();
        if (task != null && (recording || task.getClass() != Futures.TYPE || Futures.period((Runnable) task) != 0)) {
            // A delay of 0 is left to execute and submit, which pass 0 nanoseconds.
            long delayNanos = delay == 0 && unit != TimeUnit.NANOSECONDS ? -1 : unit.toNanos(delay);
            recordAdd((Runnable) task, executor, work, delayNanos, recording);
        }
    }

    public static void rearmed(ScheduledThreadPoolExecutor executor, RunnableScheduledFuture<?> task) {
        Pool pool = KnownPools.of(executor);
        if (pool != null && Futures.isPlain(task)) {
            PlainTasks.rearmed(task, executor, pool);
        } else if (pool != null) {
            noticeCancel(task);
        }
    }

    /** A periodic wrapper that was running at the attach is met only now. */
    public static void rearming(ScheduledThreadPoolExecutor executor, RunnableScheduledFuture<?> task) {
        Pool pool = Futures.isPlain(task) ? null : KnownPools.of(executor);
        if (pool != null) {
            ForeignTask.found(task, pool);
        }
    }

    // The JDK's own heap, with its lock held

    public static void offered(int sizeBefore, Condition condition, Runnable task) {
        if (condition instanceof QueueCondition ours) {
            ours.pool.queued(task, PlainTasks.isNew(task), sizeBefore + 1);
        }
    }

    public static void placed(RunnableScheduledFuture<?> task, int index) {
        if (Scheduler.anyRemovesCancelled && task.getClass() != Futures.TYPE) {
            ForeignTask notes = ForeignTask.of(task);
            if (notes != null) {
                notes.position = index;
            }
        }
    }

    /** The JDK has asked its first task for its delay, which for a task with a clock of its own we may not. */
    public static void delayRead(long delayNanos, Condition condition) {
        if (delayNanos <= 0 && condition instanceof QueueCondition ours && ours.pool.leastTrusted.rank() > 0) {
            ours.pool.headDueNanos = System.nanoTime() + delayNanos;
            ours.pool.headIsDue = true;
        }
    }

    public static void left(RunnableScheduledFuture<?> task, int unused, Condition condition) {
        if (!(condition instanceof QueueCondition ours)) {
            return;
        }
        Pool pool = ours.pool;
        if (task.getClass() == Futures.TYPE) {
            PlainTasks.left(task, pool.probe);
        } else {
            ForeignTask notes = ForeignTask.of(task);
            if (notes != null) {
                long guessNanos = notes.hasDeadline() ? notes.deadlineNanos : System.nanoTime();
                notes.left(pool.headIsDue ? pool.headDueNanos : guessNanos);
            }
        }
        pool.headIsDue = false;
    }

    public static boolean isNotes(@Nullable Object candidate) {
        return candidate instanceof ForeignTask;
    }

    public static int indexOfNotes(int notFound, Object notes, BlockingQueue<?> queue) {
        return ((ForeignTask) notes).indexIn(queue);
    }

    // Running

    public static void gettingTask(ThreadPoolExecutor executor) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            WorkerContext.idle(pool);
        }
    }

    public static void gotTask(@Nullable Runnable task, ThreadPoolExecutor executor) {
        if (task != null && task.getClass() != Futures.TYPE && executor instanceof ScheduledThreadPoolExecutor) {
            Pool pool = KnownPools.of(executor);
            ForeignTask notes = ForeignTask.of(task);
            if (pool != null && notes != null && notes.claimRun()) {
                WorkerContext.beginForeign(task, notes, pool);
            }
        }
    }

    public static void ran(Runnable task, @Nullable Throwable thrown, ThreadPoolExecutor executor) {
        if (executor instanceof ScheduledThreadPoolExecutor && !Futures.isPlain(task)) {
            WorkerContext.end(task, thrown);
        }
    }

    public static void workerExiting(ThreadPoolExecutor executor) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            WorkerContext.leave(pool);
        }
    }

    /** Returns what the future is to call: its work, unless a cancel has just got in first. */
    public static Callable<?> calling(Callable<?> work, FutureTask<?> task) {
        Pool pool = poolOfUndecorated(task);
        if (pool != null) {
            if (!PlainTasks.claimRun(task)) {
                return NOTHING;
            }
            WorkerContext.beginPlain(task, work, pool);
        }
        return work;
    }

    public static void called(FutureTask<?> task) {
        if (Futures.isPlain(task) && Futures.outer(task) == task) {
            WorkerContext.end(task, null);
        }
    }

    public static void threw(FutureTask<?> task, @Nullable Throwable thrown) {
        if (thrown != null && task instanceof RunnableScheduledFuture) {
            WorkerContext.threw(task, thrown);
        }
    }

    public static void resultRead(FutureTask<?> task, int state) {
        if (state != Futures.FAILED || !(task instanceof RunnableScheduledFuture)) {
            return;
        }
        ForeignTask notes = Futures.isPlain(task) ? null : ForeignTask.of(task);
        Pool pool = notes != null ? notes.pool : Futures.isPlain(task) ? KnownPools.of(Futures.executor(task)) : null;
        if (pool != null) {
            Lifecycle.failureRead(pool.probe, notes != null ? notes.timerId : Futures.sequence(task));
        }
    }

    // Cancelling

    public static void cancelling(ScheduledThreadPoolExecutor executor) {
        scheduling(executor);
    }

    public static void cancelled(FutureTask<?> task) {
        if (task.getClass() != Futures.TYPE) {
            if (task instanceof RunnableScheduledFuture) {
                noticeCancel(task);
            }
        } else if (Futures.outer(task) != task) {
            noticeCancel(Futures.outer(task));
        } else {
            ScheduledThreadPoolExecutor executor = Futures.executor(task);
            Pool pool = KnownPools.of(executor);
            if (pool != null) {
                PlainTasks.cancelled(task, executor, pool);
            }
        }
    }

    /** Returns whether {@code cancel} is to call the executor's {@code remove}. */
    public static boolean removes(boolean removeOnCancel, FutureTask<?> task) {
        Pool pool = removeOnCancel || Scheduler.anyRemovesCancelled ? poolOfUndecorated(task) : null;
        return pool == null ? removeOnCancel : (removeOnCancel || pool.removesCancelled) && !pool.removeCancelled(task);
    }

    public static void cancelReturning(ScheduledThreadPoolExecutor executor) {
        Pool pool = EventSinks.isOn() ? KnownPools.of(executor) : null;
        if (pool != null) {
            pool.probe.calls().end(Event.Call.CANCEL);
        }
    }

    /** The queue has no index for a wrapper, and searches. No cancel that is timed includes that, so it counts as one. */
    public static void removing(@Nullable Object task, Condition condition) {
        if (isTimedRemoval(task) && condition instanceof QueueCondition ours) {
            ours.pool.probe.calls().begin();
        }
    }

    public static void removed(@Nullable Object task, Condition condition) {
        if (isTimedRemoval(task) && condition instanceof QueueCondition ours) {
            ours.pool.probe.calls().end(Event.Call.CANCEL);
        }
    }

    /** An engine's queue returns past {@link #removed}. */
    public static void removeReturning(@Nullable Runnable task, ThreadPoolExecutor executor) {
        if (isTimedRemoval(task) && executor instanceof ScheduledThreadPoolExecutor scheduler) {
            cancelReturning(scheduler);
        }
    }

    private static boolean isTimedRemoval(@Nullable Object task) {
        return EventSinks.isOn() && task instanceof RunnableScheduledFuture && !Futures.isPlain(task);
    }

    private static void recordAdd(
            Runnable task, ScheduledThreadPoolExecutor executor, Object work, long delayNanos, boolean recording) {
        Pool pool = KnownPools.of(executor);
        if (pool == null) {
            return;
        }
        if (recording) {
            pool.probe.calls().end(Event.Call.SCHEDULE);
        }
        if (!Futures.isPlain(task)) {
            ForeignTask notes = ForeignTask.of(task);
            if (notes != null && notes.wasAdded()) {
                pool.probe.recordAdd(notes.timerId, notes.name, delayNanos, notes.periodNanos);
            }
            if (notes != null) {
                notes.endUse();
            }
        } else if (!PlainTasks.wasRejected(task)) {
            pool.probe.recordAdd(Futures.sequence(task), work, delayNanos, Futures.period(task));
        }
    }

    private static void noticeCancel(Object task) {
        ForeignTask notes = ForeignTask.of(task);
        if (notes != null) {
            notes.noticeCancel();
        }
    }

    private static @Nullable Pool poolOfUndecorated(FutureTask<?> task) {
        return task.getClass() == Futures.TYPE && Futures.outer(task) == task
                ? KnownPools.of(Futures.executor(task))
                : null;
    }
}
