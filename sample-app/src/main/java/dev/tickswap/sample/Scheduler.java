package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** One daemon thread that runs jobs, behind either API. */
sealed interface Scheduler extends AutoCloseable {
    enum Repeat {
        FIXED_RATE,
        FIXED_DELAY
    }

    /** A scheduler as a careful application sets it up: an executor drops cancelled tasks at once. */
    static Scheduler open(Run run, String name) {
        return open(run, name, true);
    }

    static Scheduler open(Run run, String name, boolean removeOnCancel) {
        if (run.api() == Api.TIMER) {
            return new OnTimer(new Timer(name, true));
        }
        ScheduledThreadPoolExecutor pool = newPool(run, name);
        pool.setRemoveOnCancelPolicy(removeOnCancel);
        return new OnExecutor(pool);
    }

    static ScheduledThreadPoolExecutor newPool(Run run, String name) {
        return run.decorate() ? new DecoratingPool(daemons(name)) : new ScheduledThreadPoolExecutor(1, daemons(name));
    }

    static ThreadFactory daemons(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    void once(Job job, long delayNanos);

    void repeat(Job job, long delayNanos, long periodNanos, Repeat repeat);

    /** Repeats a task that has no checks, and keeps no handle to it. */
    void repeat(TimerTask task, long periodNanos);

    /** Drops what is queued. An executor also waits for the job that is running. */
    @Override
    void close();

    record OnExecutor(ScheduledThreadPoolExecutor pool) implements Scheduler {
        @Override
        public void once(Job job, long delayNanos) {
            job.expectAfter(delayNanos, false);
            job.queuedAs(pool.schedule(job, delayNanos, NANOSECONDS));
        }

        @Override
        public void repeat(Job job, long delayNanos, long periodNanos, Repeat repeat) {
            job.expectAfter(delayNanos, true);
            job.queuedAs(
                    repeat == Repeat.FIXED_RATE
                            ? pool.scheduleAtFixedRate(job, delayNanos, periodNanos, NANOSECONDS)
                            : pool.scheduleWithFixedDelay(job, delayNanos, periodNanos, NANOSECONDS));
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void repeat(TimerTask task, long periodNanos) {
            pool.scheduleAtFixedRate(task, periodNanos, periodNanos, NANOSECONDS);
        }

        @Override
        public void close() {
            pool.shutdownNow();
            try {
                pool.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    record OnTimer(Timer timer) implements Scheduler {
        @Override
        public void once(Job job, long delayNanos) {
            job.expectAfter(delayNanos, false);
            timer.schedule(job, millisUp(delayNanos));
        }

        @Override
        public void repeat(Job job, long delayNanos, long periodNanos, Repeat repeat) {
            job.expectAfter(delayNanos, true);
            if (repeat == Repeat.FIXED_RATE) {
                timer.scheduleAtFixedRate(job, millisUp(delayNanos), millisUp(periodNanos));
            } else {
                timer.schedule(job, millisUp(delayNanos), millisUp(periodNanos));
            }
        }

        @Override
        public void repeat(TimerTask task, long periodNanos) {
            timer.scheduleAtFixedRate(task, millisUp(periodNanos), millisUp(periodNanos));
        }

        @Override
        public void close() {
            timer.cancel();
        }

        private static long millisUp(long nanos) {
            return NANOSECONDS.toMillis(nanos + 999_999);
        }
    }
}
