package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.Futures;
import dev.tickswap.agent.probe.WorkerProbe;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The calling thread's work for one pool. A pool's own thread has one shift for life. A future that is run any other
 * way, by the application or from inside another task, gets a shift for that run alone.
 */
final class WorkerContext {
    private static final ThreadLocal<WorkerContext> CURRENT = new ThreadLocal<>();

    private final Pool pool;
    private final WorkerProbe worker;
    private final @Nullable WorkerContext outer;
    private final boolean forOneRun;
    private @Nullable Runnable task;

    private WorkerContext(Pool pool, @Nullable WorkerContext outer, boolean forOneRun) {
        this.pool = pool;
        this.worker = WorkerProbe.join(pool.probe, Thread.currentThread());
        this.outer = outer;
        this.forOneRun = forOneRun;
        CURRENT.set(this);
    }

    /** A pool's thread is about to wait for a task, so its last run is over. */
    static void idle(Pool pool) {
        WorkerContext shift = CURRENT.get();
        if (shift != null && shift.pool == pool) {
            shift.endRun();
        }
        if (shift == null || shift.pool != pool || shift.forOneRun) {
            shift = new WorkerContext(pool, CURRENT.get(), false);
            pool.nameAfter(Thread.currentThread());
        }
        if (pool.earlierRuns != null) {
            pool.earlierRuns.end(shift.worker);
        }
    }

    /** A pool's thread is ending. */
    static void leave(Pool pool) {
        if (pool.earlierRuns != null) {
            idle(pool);
        }
        WorkerContext shift = CURRENT.get();
        if (shift != null && shift.pool == pool) {
            shift.close();
        }
    }

    static void beginPlain(Runnable task, Object work, Pool pool) {
        WorkerProbe worker = start(task, pool);
        if (worker.begin(work, Futures.ACCESS.sequence(task), Futures.period(task))) {
            pool.time(worker, System.nanoTime(), Futures.ACCESS.deadline(task));
        }
    }

    static void beginForeign(RunnableScheduledFuture<?> task, ForeignTask notes, Pool pool) {
        WorkerProbe worker = start(task, pool);
        if (worker.begin(notes.name, notes.timerId, notes.periodNanos)) {
            long delayNanos = task.getDelay(TimeUnit.NANOSECONDS);
            long now = System.nanoTime();
            pool.time(worker, now, now + delayNanos);
        }
    }

    /** Ends the run of this task, if it is the one that is running. */
    static void end(Runnable task, @Nullable Throwable thrown) {
        WorkerContext shift = CURRENT.get();
        if (shift != null && shift.task == task) {
            if (thrown != null) {
                shift.fail(thrown);
            }
            shift.endRun();
        }
    }

    /** A scheduled future is taking a throwable as its result. */
    static void threw(FutureTask<?> future, Throwable thrown) {
        WorkerContext shift = CURRENT.get();
        if (shift == null) {
            return;
        }
        boolean plain = Futures.isPlain(future);
        if (shift.task == (plain ? Futures.outer(future) : future)) {
            // The result of a cancelled task is dropped, and its throwable is most likely the cancel's interrupt.
            if (!future.isDone()) {
                shift.fail(thrown);
            }
            if (plain && shift.task == future) {
                shift.endRun();
            }
        }
    }

    private static WorkerProbe start(Runnable task, Pool pool) {
        WorkerContext shift = CURRENT.get();
        if (shift == null && pool.earlierRuns != null && pool.earlierRuns.wasWaiting(Thread.currentThread())) {
            shift = new WorkerContext(pool, null, false);
        } else if (shift == null || shift.pool != pool || shift.task != null) {
            shift = new WorkerContext(pool, shift, true);
        }
        shift.task = task;
        return shift.worker;
    }

    private void fail(Throwable thrown) {
        if (!pool.stopped) {
            worker.fail(thrown, false);
        }
    }

    private void endRun() {
        worker.end();
        task = null;
        if (forOneRun) {
            close();
        }
    }

    private void close() {
        worker.leave();
        if (outer == null) {
            CURRENT.remove();
        } else {
            CURRENT.set(outer);
        }
    }
}
