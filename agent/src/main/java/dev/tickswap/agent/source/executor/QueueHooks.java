package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.weave.InPlaceOf;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's queue calls in place of taking its lock. Each hook returns the queue that has taken over, or else null
 * with the lock held. The backend is chosen under that lock, so the JDK's code never runs on a heap whose tasks have left.
 */
public final class QueueHooks {
    private QueueHooks() {}

    @InPlaceOf("java/util/concurrent/locks/ReentrantLock.lock()V")
    public static @Nullable BlockingQueue<?> enter(ReentrantLock lock, Condition condition) {
        if (!(condition instanceof QueueCondition ours)) {
            lock.lock();
            return null;
        }
        Pool pool = ours.pool;
        if (pool.store != null) {
            return pool.swappedQueue;
        }
        if (!lock.tryLock()) {
            lockAndCount(lock, pool);
        }
        if (pool.store == null) {
            return null;
        }
        lock.unlock();
        return pool.swappedQueue;
    }

    /** For a worker, whose waits hold up no caller. */
    @InPlaceOf("java/util/concurrent/locks/ReentrantLock.lockInterruptibly()V")
    public static @Nullable BlockingQueue<?> enterToWait(ReentrantLock lock, Condition condition)
            throws InterruptedException {
        Pool pool = condition instanceof QueueCondition ours ? ours.pool : null;
        if (pool == null || pool.store == null) {
            lock.lockInterruptibly();
            if (pool == null || pool.store == null) {
                return null;
            }
            lock.unlock();
        }
        return pool.swappedQueue;
    }

    /** Also notes a task that no engine can have, before it is in the heap that a swap would take over. */
    @InPlaceOf("java/util/concurrent/locks/ReentrantLock.lock()V")
    public static @Nullable BlockingQueue<?> enterToOffer(ReentrantLock lock, Condition condition, Runnable task) {
        if (condition instanceof QueueCondition ours) {
            try {
                if (task.getClass() != Futures.TYPE) {
                    ours.pool.offering(task);
                }
            } catch (Throwable e) {
                ours.pool.leastTrusted = Ordering.UNKNOWN;
                LostReports.count++;
            }
        }
        try {
            return enter(lock, condition);
        } catch (VirtualMachineError e) {
            // A periodic task that is not queued again is lost.
            return enter(lock, condition);
        }
    }

    /** What {@code ThreadPoolExecutor.purge} walks: a swapped queue need not sort its tasks for that. */
    @InPlaceOf("interface java/util/Collection.iterator()Ljava/util/Iterator;")
    public static Iterator<?> purgeOrder(BlockingQueue<?> queue, ThreadPoolExecutor executor) {
        return Pools.condition(executor) instanceof QueueCondition ours && ours.pool.store != null
                ? ours.pool.swappedQueue.unsortedIterator()
                : queue.iterator();
    }

    private static void lockAndCount(ReentrantLock lock, Pool pool) {
        long startNanos = System.nanoTime();
        lock.lock();
        try {
            pool.probe.countLockWait(System.nanoTime() - startNanos);
        } catch (Throwable e) {
            LostReports.count++;
        }
    }
}
