package dev.tickswap.agent.executor;

import dev.tickswap.agent.internals.Futures;
import dev.tickswap.agent.tracking.Worker;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The calling thread's work for one pool. A pool's own thread has one shift for life. A future that is run any other
 * way, by the application or from inside another task, gets a shift for that run alone.
 */
final class Shift {
    private static final ThreadLocal<Shift> CURRENT = new ThreadLocal<>();

    private final Pool pool;
    private final Worker worker;
    private final @Nullable Shift outer;
    private final boolean forOneRun;
    private @Nullable Runnable task;

    private Shift(Pool pool, @Nullable Shift outer, boolean forOneRun) {
        this.pool = pool;
        this.worker = Worker.join(pool.ledger, Thread.currentThread());
        this.outer = outer;
        this.forOneRun = forOneRun;
        CURRENT.set(this);
    }

    /** A pool's thread is about to wait for a task, so its last run is over. */
    static void idle(Pool pool) {
        Shift shift = CURRENT.get();
        if (shift != null && shift.pool == pool) {
            shift.endRun();
        }
        if (shift == null || shift.pool != pool || shift.forOneRun) {
            shift = new Shift(pool, CURRENT.get(), false);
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
        Shift shift = CURRENT.get();
        if (shift != null && shift.pool == pool) {
            shift.close();
        }
    }

    static void beginPlain(Runnable task, Object work, Pool pool) {
        Worker worker = start(task, pool);
        if (worker.begin(work, Futures.ACCESS.sequence(task), Futures.period(task))) {
            pool.time(worker, System.nanoTime(), Futures.ACCESS.deadline(task));
        }
    }

    static void beginForeign(RunnableScheduledFuture<?> task, ForeignTask notes, Pool pool) {
        Worker worker = start(task, pool);
        if (worker.begin(notes.name, notes.timerId, notes.periodNanos)) {
            long delayNanos = task.getDelay(TimeUnit.NANOSECONDS);
            long now = System.nanoTime();
            pool.time(worker, now, now + delayNanos);
        }
    }

    /** Ends the run of this task, if it is the one that is running. */
    static void end(Runnable task, @Nullable Throwable thrown) {
        Shift shift = CURRENT.get();
        if (shift != null && shift.task == task) {
            if (thrown != null) {
                shift.fail(thrown);
            }
            shift.endRun();
        }
    }

    /** A scheduled future is taking a throwable as its result. */
    static void threw(FutureTask<?> future, Throwable thrown) {
        Shift shift = CURRENT.get();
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

    private static Worker start(Runnable task, Pool pool) {
        Shift shift = CURRENT.get();
        if (shift == null && pool.earlierRuns != null && pool.earlierRuns.wasWaiting(Thread.currentThread())) {
            shift = new Shift(pool, null, false);
        } else if (shift == null || shift.pool != pool || shift.task != null) {
            shift = new Shift(pool, shift, true);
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
