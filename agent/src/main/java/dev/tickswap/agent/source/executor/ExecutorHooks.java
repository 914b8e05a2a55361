package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.Futures;
import dev.tickswap.agent.internals.Pools;
import dev.tickswap.agent.probe.State;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What the woven JDK calls; {@code weave.ExecutorEdits} says from where. The hooks in {@code FutureTask} and
 * {@code ThreadPoolExecutor} run for every task and pool in the JVM, and leave at a class check.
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

    public static ReentrantLock newLock(ReentrantLock unused) {
        return new QueueLock();
    }

    public static void created(ScheduledThreadPoolExecutor executor) {
        KnownPools.created(executor);
    }

    public static void stopping(ThreadPoolExecutor executor) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            pool.stopped = true;
        }
    }

    public static void terminating(ThreadPoolExecutor executor) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            pool.probe.end(State.TERMINATED);
        }
    }

    // Scheduling

    public static RunnableScheduledFuture<?> decorated(
            RunnableScheduledFuture<?> inner,
            RunnableScheduledFuture<?> task,
            ScheduledThreadPoolExecutor executor,
            Object work) {
        Pool pool = KnownPools.of(executor);
        if (task != inner && pool != null && task != null && !Futures.isPlain(task)) {
            PlainTasks.release(inner, pool.probe);
            ForeignTask.decorated(task, inner, work, pool);
        }
        return task;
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
        } else if (notes != null) {
            notes.rejected();
        }
    }

    public static void scheduled(
            @Nullable Object task, ScheduledThreadPoolExecutor executor, Object work, long delay, TimeUnit unit) {
        Pool pool = KnownPools.of(executor);
        if (pool == null || !(task instanceof Runnable runnable)) {
            return;
        }
        if (!Futures.isPlain(runnable)) {
            ForeignTask notes = ForeignTask.of(runnable);
            if (notes != null && notes.wasAdded()) {
                pool.probe.recordAdd(notes.timerId, notes.name, unit.toNanos(delay), notes.periodNanos);
            }
        } else if (!PlainTasks.wasRejected(runnable)) {
            pool.probe.recordAdd(
                    Futures.ACCESS.sequence(runnable), work, unit.toNanos(delay), Futures.period(runnable));
        }
    }

    public static void rearmed(ScheduledThreadPoolExecutor executor, RunnableScheduledFuture<?> task) {
        Pool pool = KnownPools.of(executor);
        if (pool != null && Futures.isPlain(task)) {
            PlainTasks.rearmed(task, executor, pool);
        } else if (pool != null) {
            foreignCancelled(task);
        }
    }

    // The JDK's queue

    /** The queue that takes over from the JDK's, if any. */
    public static @Nullable BlockingQueue<?> swapped(ReentrantLock lock) {
        return lock instanceof QueueLock ours ? ours.swapped : null;
    }

    /** Before the lock is taken, so that a task added straight to the queue gets its event outside it. */
    public static void offering(BlockingQueue<?> queue, @Nullable Runnable task) {
        if (!Futures.isPlain(task) && task instanceof RunnableScheduledFuture<?> foreign) {
            Pool pool = KnownPools.ofQueue(queue);
            if (pool != null && ForeignTask.of(foreign) == null) {
                ForeignTask notes = ForeignTask.direct(foreign, pool);
                if (pool.probe.records(notes.timerId)) {
                    pool.probe.recordAdd(notes.timerId, notes.name, foreign.getDelay(TimeUnit.NANOSECONDS), 0);
                }
            }
        }
    }

    public static void offered(int sizeBefore, BlockingQueue<?> queue, Runnable task) {
        Pool pool = KnownPools.ofQueue(queue);
        if (pool != null) {
            pool.probe.countQueued(isAdd(task, queue), sizeBefore + 1);
        }
    }

    public static void placed(RunnableScheduledFuture<?> task, int index) {
        if (!Futures.isPlain(task)) {
            ForeignTask.placed(task, index);
        }
    }

    /** Apart from {@link #placed}, since this code would be compiled into the heap's loops and slow them. */
    public static void left(RunnableScheduledFuture<?> task, int index) {
        if (index < 0 && Futures.isPlain(task)) {
            // Not by its executor: adopting a pool takes the lock of a queue, and we may be in another's.
            Pool pool = KnownPools.ofQueue(Pools.queue(Futures.executor(task)));
            if (pool != null) {
                PlainTasks.left(task, pool.probe);
            }
        }
    }

    public static boolean isNotes(@Nullable Object candidate) {
        return candidate instanceof ForeignTask;
    }

    public static int indexOfNotes(Object notes, BlockingQueue<?> queue) {
        return ((ForeignTask) notes).indexIn(queue);
    }

    public static void woke(BlockingQueue<?> queue) {
        Pool pool = KnownPools.ofQueue(queue);
        if (pool != null) {
            pool.probe.countWakeup();
        }
    }

    // Running

    public static void gettingTask(ThreadPoolExecutor executor) {
        Pool pool = KnownPools.of(executor);
        if (pool != null) {
            WorkerContext.idle(pool);
        }
    }

    public static void gotTask(@Nullable Runnable task, ThreadPoolExecutor executor) {
        if (!Futures.isPlain(task) && task instanceof RunnableScheduledFuture<?> foreign) {
            Pool pool = KnownPools.of(executor);
            ForeignTask notes = pool == null ? null : ForeignTask.of(foreign);
            if (pool == null || notes == null) {
                return;
            }
            // Asked before the claim, after which a cancel no longer counts.
            if (foreign.isDone()) {
                foreignCancelled(foreign);
            } else if (notes.claimRun()) {
                WorkerContext.beginForeign(foreign, notes, pool);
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
        if (poolOfUndecorated(task) != null) {
            WorkerContext.end(task, null);
        }
    }

    public static void threw(FutureTask<?> task, @Nullable Throwable thrown) {
        if (thrown != null && task instanceof RunnableScheduledFuture) {
            WorkerContext.threw(task, thrown);
        }
    }

    // Cancelling

    public static void cancelled(FutureTask<?> task) {
        if (!Futures.isPlain(task)) {
            if (task instanceof RunnableScheduledFuture<?> foreign) {
                foreignCancelled(foreign);
            }
        } else if (Futures.outer(task) != task) {
            foreignCancelled(Futures.outer(task));
        } else {
            ScheduledThreadPoolExecutor executor = Futures.executor(task);
            Pool pool = KnownPools.of(executor);
            if (pool != null) {
                PlainTasks.cancelled(task, executor, pool);
            }
        }
    }

    public static boolean removes(boolean removeOnCancel, FutureTask<?> task) {
        if (removeOnCancel) {
            return true;
        }
        Pool pool = poolOfUndecorated(task);
        return pool != null && pool.removesCancelled;
    }

    private static void foreignCancelled(RunnableScheduledFuture<?> task) {
        ForeignTask notes = ForeignTask.of(task);
        if (notes != null && task.isCancelled()) {
            notes.cancelled();
        }
    }

    private static boolean isAdd(Runnable task, BlockingQueue<?> queue) {
        if (Futures.isPlain(task)) {
            return Futures.ACCESS.position(task) == PlainTasks.FRESH && Pools.heap(queue)[0] != task;
        }
        ForeignTask notes = ForeignTask.of(task);
        return notes != null && notes.queued();
    }

    private static @Nullable Pool poolOfUndecorated(FutureTask<?> task) {
        return Futures.isPlain(task) && Futures.outer(task) == task ? KnownPools.of(Futures.executor(task)) : null;
    }
}
