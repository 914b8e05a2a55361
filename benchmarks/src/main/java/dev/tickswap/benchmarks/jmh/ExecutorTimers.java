package dev.tickswap.benchmarks.jmh;

import java.lang.reflect.Field;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A {@code ScheduledExecutorService}, with whatever engine the JVM's agent gives it. */
public final class ExecutorTimers implements Timers {
    private final ScheduledExecutorService executor;

    ExecutorTimers() {
        this(newPool());
    }

    private ExecutorTimers(ScheduledExecutorService executor) {
        this.executor = executor;
    }

    /** One daemon thread, and {@code removeOnCancel} on. Fails unless the swap took exactly when it was asked for. */
    public static ScheduledThreadPoolExecutor newPool() {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1, ExecutorTimers::daemon);
        pool.setRemoveOnCancelPolicy(true);
        boolean swapped = pool.getQueue().iterator().getClass().getName().startsWith("dev.tickswap");
        if (swapped != Boolean.getBoolean("benchmark.swapped")) {
            throw new IllegalStateException("the queue is " + (swapped ? "" : "not ") + "the agent's");
        }
        return pool;
    }

    /** The limit: what the executor costs around a queue that forgets every task. */
    static ExecutorTimers withoutQueue() {
        ScheduledThreadPoolExecutor pool = newPool();
        try {
            Field queue = ThreadPoolExecutor.class.getDeclaredField("workQueue");
            queue.setAccessible(true);
            queue.set(pool, new Forgetful());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return new ExecutorTimers(pool);
    }

    /** Needs JDK 25. */
    static ExecutorTimers forkJoin() {
        return new ExecutorTimers((ScheduledExecutorService) new ForkJoinPool(1));
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // It is returned.
    public Object schedule(Runnable task, long delayNanos) {
        return executor.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void cancel(Object handle) {
        ((Future<?>) handle).cancel(false);
    }

    @SuppressWarnings("serial")
    private static final class Forgetful extends LinkedBlockingQueue<Runnable> {
        @Override
        public boolean offer(Runnable task) {
            return true;
        }

        @Override
        public boolean remove(Object task) {
            return true;
        }
    }
}
