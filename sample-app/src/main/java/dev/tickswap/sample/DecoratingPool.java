package dev.tickswap.sample;

import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Wraps each task as frameworks do to carry a context. That defeats removeOnCancel: a cancelled task asks the queue to
 * remove itself, but what the queue holds is its wrapper.
 */
final class DecoratingPool extends ScheduledThreadPoolExecutor {
    DecoratingPool(ThreadFactory threads) {
        super(1, threads);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable work, RunnableScheduledFuture<V> task) {
        return new Wrapper<>(task);
    }

    private static final class Wrapper<V> implements RunnableScheduledFuture<V> {
        private final RunnableScheduledFuture<V> task;

        Wrapper(RunnableScheduledFuture<V> task) {
            this.task = task;
        }

        @Override
        public void run() {
            task.run();
        }

        @Override
        public boolean isPeriodic() {
            return task.isPeriodic();
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return task.getDelay(unit);
        }

        @Override
        public int compareTo(Delayed other) {
            return task.compareTo(other instanceof Wrapper<?> wrapper ? wrapper.task : other);
        }

        @Override
        public boolean cancel(boolean interrupt) {
            return task.cancel(interrupt);
        }

        @Override
        public boolean isCancelled() {
            return task.isCancelled();
        }

        @Override
        public boolean isDone() {
            return task.isDone();
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            return task.get();
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            return task.get(timeout, unit);
        }
    }
}
