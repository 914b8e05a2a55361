package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** The tasks of {@link LookAlikes} that schedule themselves again, soundly. Each goes on until its pool is shut down. */
@SuppressWarnings("FutureReturnValueIgnored") // These tasks throw only when the shutdown refuses them.
final class RearmingLookAlikes {
    private RearmingLookAlikes() {}

    /** Unlike rearm-storm, it takes the first of its two new timers back. */
    record Debounce(ScheduledThreadPoolExecutor pool) implements Runnable {
        @Override
        public void run() {
            Future<?> fallback = pool.schedule(this, 500, MILLISECONDS);
            pool.schedule(this, 50, MILLISECONDS);
            fallback.cancel(false);
        }
    }

    /** Unlike rearm-storm, it asks for no delay at all: it only lets other tasks in between its batches. */
    record Drain(ScheduledThreadPoolExecutor pool) implements Runnable {
        @Override
        public void run() {
            Run.sleepUntil(System.nanoTime() + MILLISECONDS.toNanos(10));
            pool.execute(this);
        }
    }

    /** Unlike rearm-storm, it takes each due time from the last, so waking early cannot repeat a run. */
    record Sweep(ScheduledThreadPoolExecutor pool, long dueNanos) implements Runnable {
        @Override
        public void run() {
            long nextNanos = dueNanos + MILLISECONDS.toNanos(200);
            pool.schedule(
                    new Sweep(pool, nextNanos), NANOSECONDS.toMillis(nextNanos - System.nanoTime()), MILLISECONDS);
        }
    }

    /** Unlike busy-polling, each run has a message of its own. */
    record Send(ScheduledThreadPoolExecutor pool, Object message) implements Runnable {
        @Override
        public void run() {
            pool.schedule(new Send(pool, new Object()), 10, MILLISECONDS);
        }
    }
}
