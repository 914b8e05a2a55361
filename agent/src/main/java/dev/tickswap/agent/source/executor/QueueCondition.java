package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.CallSites;
import dev.tickswap.agent.probe.LostReports;
import java.util.Date;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/*
 * Stands in for the condition of the JDK's queue, and so carries our state in an object that can gain no field. It passes
 * every call on to the real one, so it can be put into a queue that is in use, even one that is older than the agent.
 *
 * It is also how a swap reaches the threads that are inside the JDK's own methods, whose frames may have no hooks at all.
 * A worker that waits there is sent back to getTask, which calls the queue afresh. A producer that has just put a task
 * into the JDK's empty heap signals here, and the engine takes that task in.
 */
final class QueueCondition implements Condition {
    private static final List<Class<?>> QUEUE_TYPES =
            List.of(Pools.QUEUE_TYPE, SwappedQueue.class, QueueCondition.class);

    final Pool pool;
    private final Condition stock;

    QueueCondition(Pool pool) {
        this.pool = pool;
        this.stock = pool.stockCondition;
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // The JDK's loop is around it.
    public void await() throws InterruptedException {
        if (pool.store == null) {
            stock.await();
            try {
                pool.probe.countWakeup();
            } catch (Throwable e) {
                LostReports.count++;
            }
        }
        if (pool.store != null) {
            leaveJdkMethod();
        }
    }

    @Override
    @SuppressWarnings("WaitNotInLoop")
    public long awaitNanos(long nanos) throws InterruptedException {
        long leftNanos = nanos;
        if (pool.store == null) {
            leftNanos = stock.awaitNanos(nanos);
            try {
                pool.probe.countWakeup();
            } catch (Throwable e) {
                LostReports.count++;
            }
        }
        if (pool.store != null) {
            leaveJdkMethod();
        }
        return leftNanos;
    }

    @Override
    public void signal() {
        // The JDK signals with a task in hand and before it unlocks, so a throwable would lose both.
        try {
            stock.signal();
        } catch (VirtualMachineError e) {
            stock.signal();
        }
        if (pool.store != null) {
            // The swapped queue's lock comes before this one.
            pool.jdkLock.unlock();
            try {
                pool.takeInStrays();
            } finally {
                pool.jdkLock.lock();
            }
        }
    }

    @Override
    public void signalAll() {
        stock.signalAll();
    }

    @Override
    @SuppressWarnings("WaitNotInLoop")
    public void awaitUninterruptibly() {
        stock.awaitUninterruptibly();
    }

    @Override
    @SuppressWarnings("WaitNotInLoop")
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return stock.await(time, unit);
    }

    @Override
    @SuppressWarnings("WaitNotInLoop")
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return stock.awaitUntil(deadline);
    }

    /** Any caller but getTask would take the exception for a real interrupt, so for one the queue goes back instead. */
    private void leaveJdkMethod() throws InterruptedException {
        if (CallSites.isCalledBy(ThreadPoolExecutor.class, QUEUE_TYPES)) {
            throw new InterruptedException();
        }
        pool.jdkLock.unlock();
        try {
            pool.fallBack(Ordering.DIRECT_WAITER);
        } finally {
            pool.jdkLock.lock();
        }
    }
}
