package dev.tickswap.agent.source.forkjoin;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * What the woven JDK calls; {@link ForkJoinPlan} says from where. Every task here is a {@code ScheduledForkJoinTask},
 * and a status is the one that the task had before an attempt to cancel it.
 */
public final class ForkJoinHooks {
    private ForkJoinHooks() {}

    /** The JDK schedules each task right after making it. */
    public static void created(ForkJoinTask<?> task, @Nullable ForkJoinPool pool, long delayNanos) {
        WatchedPool watched = KnownPools.of(pool);
        if (pool != null && watched != null) {
            watched.add(task, pool, delayNanos);
        }
    }

    /** Returns true if a cancel has just got in first, so that the task must not run. */
    public static boolean starting(ForkJoinTask<?> task, @Nullable ForkJoinPool pool) {
        WatchedPool watched = KnownPools.of(pool);
        return watched != null && !watched.start(task);
    }

    public static void ran(ForkJoinTask<?> task, @Nullable ForkJoinPool pool) {
        WatchedPool watched = KnownPools.of(pool);
        if (pool != null && watched != null) {
            watched.end(task, pool, null);
        }
    }

    public static void threw(Throwable thrown, ForkJoinTask<?> task, @Nullable ForkJoinPool pool) {
        WatchedPool watched = KnownPools.of(pool);
        if (pool != null && watched != null) {
            watched.end(task, pool, thrown);
        }
    }

    public static void cancelled(ForkJoinTask<?> task, @Nullable ForkJoinPool pool, int status) {
        WatchedPool watched = status < 0 ? null : KnownPools.of(pool);
        if (pool != null && watched != null) {
            watched.cancel(task, pool, status);
        }
    }

    public static void cancelledByShutdown(ForkJoinTask<?> task, int status) {
        if (DelayedTasks.LAYOUT_KNOWN) {
            cancelled(task, DelayedTasks.pool(task), status);
        }
    }

    /** The delay thread is passing a due task to the pool's workers. */
    public static void relaying(ForkJoinPool pool, ForkJoinTask<?> task) {
        WatchedPool watched = KnownPools.of(pool);
        if (watched != null) {
            watched.relay(task);
        }
    }

    /** The delay thread has seen a shutdown, and ends if the size of its heap is negative. */
    public static void triedToStop(int heapSize, ForkJoinPool pool) {
        WatchedPool watched = heapSize < 0 ? KnownPools.of(pool) : null;
        if (watched != null) {
            watched.terminate();
        }
    }
}
