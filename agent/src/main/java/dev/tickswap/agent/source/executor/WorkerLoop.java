package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.core.store.TimerStore;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * How a worker waits on a swapped queue. Each round takes the lock once, and ends with a task, one batch of a cascade, or
 * a sleep.
 *
 * A throwable that left here would end the worker, and on a full heap the pool cannot start another. So a round that fails
 * is simply run again. The locals say how far it got: a task that has left the store is in "task" before any further call,
 * and is returned whatever happens next. Nothing here allocates, unless more workers sleep at once than ever before.
 */
final class WorkerLoop {
    static final long NO_LIMIT = Long.MAX_VALUE;

    /** A caller whose stack is simply too deep gets its error after this many rounds. */
    private static final int MAX_FAILURES = 16;

    private static final long PAUSE_AFTER_FAILURES_NANOS = 1_000_000;

    private final Pool pool;
    private final SwappedQueue queue;
    private final QueueLock lock;
    private final Sleepers sleepers;

    WorkerLoop(Pool pool, SwappedQueue queue) {
        this.pool = pool;
        this.queue = queue;
        this.lock = pool.lock;
        this.sleepers = pool.sleepers;
    }

    /** Returns a due task; or null after {@code limitNanos}, or once the queue is the JDK's again. */
    @Nullable
    Runnable awaitDue(long limitNanos) throws InterruptedException {
        Runnable task = null;
        Thread relief = null;
        boolean done = false;
        boolean interrupted = false;
        boolean listed = false;
        Sleepers.Follower place = null;
        boolean parked = false;
        boolean hasWaited = false;
        long startNanos = 0;
        int failures = 0;
        while (true) {
            try {
                if (failures > 1) {
                    LockSupport.parkNanos(PAUSE_AFTER_FAILURES_NANOS);
                }
                Thread self = Thread.currentThread();
                interrupted = interrupted || (!done && Thread.interrupted());
                long sleepNanos = 0;
                long spinUntilNanos = 0;
                long before = lock.acquire(null);
                try {
                    if (listed) {
                        sleepers.wokeUp(self, place);
                        place = null;
                        listed = false;
                    }
                    if (parked) {
                        parked = false;
                        pool.probe.countWakeup();
                    }
                    TimerStore<Runnable> timers = pool.timers();
                    if (!done && !interrupted && timers != null) {
                        task = queue.pollDue(timers);
                    }
                    done |= task != null || interrupted || timers == null;
                    if (!done && timers != null && !pool.work(timers, queue.clockNanos)) {
                        long now = queue.clockNanos;
                        startNanos = hasWaited ? startNanos : now;
                        hasWaited = true;
                        sleepNanos = limitNanos == NO_LIMIT ? NO_LIMIT : limitNanos - (now - startNanos);
                        done = sleepNanos <= 0;
                        listed = !done;
                        if (listed && (timers.size == 0 || sleepers.hasLeader())) {
                            place = sleepers.follow(self);
                        } else if (listed) {
                            long untilNanos = pool.wakePolicy.afterIdle(now, timers.idleTime(now));
                            sleepers.lead(self, untilNanos);
                            spinUntilNanos = now + Math.min(sleepNanos, untilNanos - now);
                            sleepNanos = Math.min(sleepNanos, untilNanos - now - pool.wakePolicy.spinNanos());
                        }
                    }
                    if (done && relief == null) {
                        relief = sleepers.leave(timers == null || timers.size == 0);
                    }
                    lock.release(before);
                } catch (Throwable e) {
                    lock.owner = before;
                    throw e;
                }
                if (done) {
                    if (relief != null) {
                        LockSupport.unpark(relief);
                    }
                    break;
                } else if (!listed) {
                    pool.writeEvents();
                    lock.letWaiterIn();
                } else if (sleepNanos > 0) {
                    parked = true;
                    park(sleepNanos);
                } else {
                    interrupted = spin(spinUntilNanos);
                }
                failures = 0;
            } catch (Throwable e) {
                LostReports.count++;
                if (++failures > MAX_FAILURES && (done || !(e instanceof OutOfMemoryError))) {
                    sleepers.planned = false;
                    sleepers.rousedFollower = null;
                    if (!done) {
                        throw e;
                    }
                    break;
                }
            }
        }
        if (interrupted) {
            throw new InterruptedException();
        }
        return task;
    }

    /** On the JDK's own condition, so that a thread dump reads as it did. */
    private void park(long nanos) {
        if (nanos == NO_LIMIT) {
            LockSupport.park(pool.stockCondition);
        } else {
            LockSupport.parkNanos(pool.stockCondition, nanos);
        }
    }

    /** Returns whether it was interrupted. */
    private boolean spin(long untilNanos) {
        while (!sleepers.leaderRoused && untilNanos - System.nanoTime() > 0) {
            if (Thread.interrupted()) {
                return true;
            }
            Thread.onSpinWait();
        }
        return false;
    }
}
