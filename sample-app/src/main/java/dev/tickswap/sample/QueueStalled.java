package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** A pool's afterExecute waits for each task's result. A periodic task never has one, so each run costs a worker. */
final class QueueStalled {
    private static final int WORKERS = 2;

    private QueueStalled() {}

    static String perform(Run run) throws InterruptedException {
        // Left open, as it would be in the server that has this fault.
        Scheduler scheduler = new Scheduler.OnExecutor(new LoggingPool());
        Job renew = new RenewLock(run);
        scheduler.repeat(renew, 0, run.scaledNanos(100), Scheduler.Repeat.FIXED_RATE);
        run.await("each worker to be lost", run.scaledNanos(100), () -> renew.runs() >= WORKERS);
        NANOSECONDS.sleep(run.durationNanos(4_500));
        run.checkCount("runs of the periodic task", renew.runs(), WORKERS);
        return "%d workers lost in afterExecute".formatted(WORKERS);
    }

    private static final class LoggingPool extends ScheduledThreadPoolExecutor {
        LoggingPool() {
            super(WORKERS, Scheduler.daemons("lock-renewal"));
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable thrown) {
            try {
                ((Future<?>) task).get();
            } catch (ExecutionException | CancellationException e) {
                System.err.println("a task failed: " + e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static final class RenewLock extends Job {
        RenewLock(Run run) {
            super(run);
        }

        @Override
        void fire() {}
    }
}
