package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Checks what a policy promises, on schedulers named {@code pool}, {@code decorating} and {@code timer}. */
public final class Policies {
    private static final int TASKS = 200;

    private Policies() {}

    public static void main(String[] arguments) throws InterruptedException {
        Checks.failFast();
        var pool = new ScheduledThreadPoolExecutor(1, work -> new Thread(work, "pool"));
        var timer = new Timer("timer");
        switch (arguments[0]) {
            case "cancelled-leave" -> {
                cancelledLeave(pool);
                cancelledLeave(new Decorating());
                cancelledLeave(timer);
            }
            case "cancelled-stay" -> cancelledStay(pool, new Decorating(), timer);
            case "never-early" -> neverEarly(pool, timer);
            case "earlier-timer" -> earlierTimerIsNoticed(pool, timer);
            default -> throw new IllegalArgumentException(arguments[0]);
        }
        // Leaves the schedulers as they are for the recording's last statistics.
        System.exit(0);
    }

    private static void cancelledLeave(ScheduledThreadPoolExecutor pool) {
        Future<?> kept = pool.schedule(() -> {}, 1, HOURS);
        List<Future<?>> futures = far(pool);
        var last = new WeakReference<>(futures.get(0));
        futures.forEach(future -> future.cancel(false));
        futures.clear();
        expect(pool.getQueue().size(), 1, "tasks queued");
        check(pool.getQueue().peek() == kept, "the live task is the one left");
        check(!pool.getRemoveOnCancelPolicy(), "the pool's own policy is untouched");
        awaitCollection(last);
        pool.shutdown();
        kept.cancel(false);
        await(pool::isTerminated, "cancelling the last task ends a pool that is shut down");
    }

    private static void cancelledLeave(Timer timer) {
        List<TimerTask> tasks = far(timer);
        var last = new WeakReference<>(tasks.get(0));
        tasks.forEach(TimerTask::cancel);
        tasks.clear();
        awaitCollection(last);
        expect(timer.purge(), 0, "tasks left to purge");
    }

    private static void cancelledStay(ScheduledThreadPoolExecutor pool, Decorating decorating, Timer timer) {
        decorating.setRemoveOnCancelPolicy(true);
        for (var each : List.of(pool, decorating)) {
            far(each).forEach(future -> future.cancel(false));
            expect(each.getQueue().size(), TASKS, "tasks queued");
        }
        timer.schedule(new Action(() -> {}), HOURS.toMillis(1));
        far(timer).forEach(TimerTask::cancel);
    }

    private static void neverEarly(ScheduledThreadPoolExecutor pool, Timer timer) throws InterruptedException {
        var done = new CountDownLatch(2 * TASKS);
        for (int index = 0; index < TASKS; index++) {
            long delayMillis = 50 + 2L * index;
            long dueNanos = System.nanoTime() + MILLISECONDS.toNanos(delayMillis);
            long dueMillis = System.currentTimeMillis() + delayMillis;
            pool.schedule(() -> arrive(System.nanoTime() - dueNanos, done), delayMillis, MILLISECONDS);
            timer.schedule(new Action(() -> arrive(System.currentTimeMillis() - dueMillis, done)), delayMillis);
        }
        await(done, "every task runs");
    }

    /** With a spin of 100 ms, the second task comes while the worker spins for the first, unless this thread stalls. */
    private static void earlierTimerIsNoticed(ScheduledThreadPoolExecutor pool, Timer timer)
            throws InterruptedException {
        var done = new CountDownLatch(2);
        Future<?> future = pool.schedule(() -> {}, 90, MILLISECONDS);
        TimerTask task = new Action(() -> {});
        timer.schedule(task, 90);
        Thread.sleep(10);
        future.cancel(false);
        task.cancel();
        pool.schedule(done::countDown, 1, MILLISECONDS);
        timer.schedule(new Action(done::countDown), 1);
        await(done, "the earlier tasks run");
        pool.schedule(() -> {}, 99, MILLISECONDS);
        pool.shutdownNow();
        Checks.awaitTermination(pool);
    }

    private static void arrive(long lateness, CountDownLatch done) {
        if (lateness < 0) {
            System.err.println("a task ran early");
        }
        done.countDown();
    }

    private static List<Future<?>> far(ScheduledThreadPoolExecutor pool) {
        List<Future<?>> futures = new ArrayList<>();
        for (int index = 0; index < TASKS; index++) {
            futures.add(pool.schedule(() -> {}, 2 + index % 7, HOURS));
        }
        Collections.shuffle(futures, new Random(1));
        return futures;
    }

    private static List<TimerTask> far(Timer timer) {
        List<TimerTask> tasks = new ArrayList<>();
        for (int index = 0; index < TASKS; index++) {
            tasks.add(new Action(() -> {}));
            timer.schedule(tasks.get(index), HOURS.toMillis(2 + index % 7));
        }
        return tasks;
    }

    private static void awaitCollection(WeakReference<?> reference) {
        await(
                () -> {
                    System.gc();
                    return reference.refersTo(null);
                },
                "a cancelled task is collected");
    }

    private static final class Decorating extends ScheduledThreadPoolExecutor {
        Decorating() {
            super(1, work -> new Thread(work, "decorating"));
        }

        @Override
        protected <V> RunnableScheduledFuture<V> decorateTask(Runnable work, RunnableScheduledFuture<V> task) {
            return new OwnFuture<>(work, task);
        }
    }

    /** Never calls the task that it stands for, and objects to being searched for. */
    private static final class OwnFuture<V> extends FutureTask<V> implements RunnableScheduledFuture<V> {
        private final RunnableScheduledFuture<V> timing;

        OwnFuture(Runnable work, RunnableScheduledFuture<V> timing) {
            super(work, null);
            this.timing = timing;
        }

        @Override
        public boolean isPeriodic() {
            return false;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return timing.getDelay(unit);
        }

        @Override
        public int compareTo(Delayed other) {
            return timing.compareTo(((OwnFuture<?>) other).timing);
        }

        @Override
        public boolean equals(Object other) {
            throw new AssertionError("the queue was searched");
        }

        @Override
        public int hashCode() {
            throw new AssertionError("the task was hashed");
        }
    }
}
