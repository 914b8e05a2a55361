package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.PerThread;
import dev.tickswap.agent.probe.WorkerProbe;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The calling thread's work for one pool. A pool's own thread has one context for life. A future that is run any other
 * way, by the application or from inside another task, gets a context for that run alone.
 */
final class WorkerContext {
    private static final PerThread<WorkerContext> CURRENT = new PerThread<>();

    private final Pool pool;
    private final WorkerProbe worker;
    private final @Nullable WorkerContext outer;
    private final boolean forOneRun;
    private @Nullable Runnable task;
    /** Those of the task that is running, unless it is the executor's own. */
    private @Nullable ForeignTask notes;

    private WorkerContext(Pool pool, @Nullable WorkerContext outer, boolean forOneRun) {
        this.pool = pool;
        this.worker = WorkerProbe.join(pool.probe, Thread.currentThread());
        this.outer = outer;
        this.forOneRun = forOneRun;
        CURRENT.set(this);
    }

    /** A pool's thread is about to wait for a task, so its last run is over. */
    static void idle(Pool pool) {
        WorkerContext context = CURRENT.get();
        if (context != null && context.pool == pool) {
            context.endRun();
        }
        if (context == null || context.pool != pool || context.forOneRun) {
            context = new WorkerContext(pool, CURRENT.get(), false);
            pool.nameAfter(Thread.currentThread());
        }
        if (pool.earlierRuns != null) {
            pool.earlierRuns.end(context.worker);
        }
    }

    /** A pool's thread is ending. */
    static void leave(Pool pool) {
        if (pool.earlierRuns != null) {
            idle(pool);
        }
        WorkerContext context = CURRENT.get();
        if (context != null && context.pool == pool) {
            context.close();
        }
    }

    static void beginPlain(Runnable task, Object work, Pool pool) {
        WorkerProbe worker = start(task, pool).worker;
        if (worker.begin(work, Futures.sequence(task), Futures.period(task))) {
            pool.time(worker, Futures.deadline(task));
        }
    }

    static void beginForeign(Runnable task, ForeignTask notes, Pool pool) {
        WorkerContext context = start(task, pool);
        WorkerProbe worker = context.worker;
        context.notes = notes;
        if (worker.begin(notes.name, notes.timerId, notes.periodNanos)) {
            pool.time(worker, notes.dueNanos);
        }
    }

    /** Ends the run of this task, if it is the one that is running. */
    static void end(Runnable task, @Nullable Throwable thrown) {
        WorkerContext context = CURRENT.get();
        if (context != null && context.task == task) {
            if (thrown != null) {
                context.fail(thrown);
            }
            context.endRun();
        }
    }

    /** A scheduled future is taking a throwable as its result. */
    static void threw(FutureTask<?> future, Throwable thrown) {
        WorkerContext context = CURRENT.get();
        if (context == null) {
            return;
        }
        boolean plain = Futures.isPlain(future);
        if (context.task == (plain ? Futures.outer(future) : future)) {
            // The result of a cancelled task is dropped, and its throwable is most likely the cancel's interrupt.
            if (!Futures.isDone(future)) {
                context.fail(thrown);
            }
            if (plain && context.task == future) {
                context.endRun();
            }
        }
    }

    private static WorkerContext start(Runnable task, Pool pool) {
        WorkerContext context = CURRENT.get();
        if (context == null && pool.earlierRuns != null && pool.earlierRuns.wasWaiting(Thread.currentThread())) {
            context = new WorkerContext(pool, null, false);
        } else if (context == null || context.pool != pool || context.task != null) {
            context = new WorkerContext(pool, context, true);
        }
        context.task = task;
        return context;
    }

    private void fail(Throwable thrown) {
        if (!pool.stopped) {
            worker.fail(thrown, false);
        }
        if (notes != null && task instanceof FutureTask) {
            // The application may yet read the failure from this future, and the notes say whose that is.
            notes = null;
        }
    }

    private void endRun() {
        worker.end();
        task = null;
        ForeignTask used = notes;
        notes = null;
        if (forOneRun) {
            close();
        }
        if (used != null) {
            used.endUse();
        }
    }

    private void close() {
        worker.leave();
        CURRENT.set(outer);
    }
}
