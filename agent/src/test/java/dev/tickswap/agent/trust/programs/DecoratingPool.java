package dev.tickswap.agent.trust.programs;

import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A pool that wraps its tasks once told to, so that it leaves its engine while in use. */
public class DecoratingPool extends ScheduledThreadPoolExecutor {
    volatile boolean decorates;
    /** Whether a wrapper keeps its cancel to itself. */
    volatile boolean opaque;

    public DecoratingPool(int threads, ThreadFactory factory) {
        super(threads, factory);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable work, RunnableScheduledFuture<V> task) {
        return decorates ? new Wrapper<>(task) : task;
    }

    private final class Wrapper<V> implements RunnableScheduledFuture<V> {
        private final RunnableScheduledFuture<V> inner;
        private volatile boolean skipped;

        Wrapper(RunnableScheduledFuture<V> inner) {
            this.inner = inner;
        }

        @Override
        public void run() {
            if (!skipped) {
                inner.run();
            }
        }

        @Override
        public boolean cancel(boolean interrupt) {
            skipped = opaque;
            return skipped || inner.cancel(interrupt);
        }

        @Override
        public boolean isCancelled() {
            return skipped || inner.isCancelled();
        }

        @Override
        public boolean isDone() {
            return skipped || inner.isDone();
        }

        @Override
        public boolean isPeriodic() {
            return inner.isPeriodic();
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return inner.getDelay(unit);
        }

        @Override
        public int compareTo(Delayed other) {
            return inner.compareTo(other instanceof DecoratingPool.Wrapper<?> wrapper ? wrapper.inner : other);
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            return inner.get();
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            return inner.get(timeout, unit);
        }
    }
}
