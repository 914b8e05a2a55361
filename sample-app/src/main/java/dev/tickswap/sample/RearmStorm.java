package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Three tasks that schedule themselves again, each in a wrong way and on a pool of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // These tasks throw only when the shutdown refuses them.
final class RearmStorm {
    private static final int RECONNECT_ROUNDS = 10;

    private RearmStorm() {}

    static String perform(Run run) throws InterruptedException {
        long durationNanos = run.durationNanos(3_500);
        ScheduledThreadPoolExecutor reconnects = Scheduler.newPool(run, "reconnects");
        ScheduledThreadPoolExecutor retries = Scheduler.newPool(run, "retries");
        ScheduledThreadPoolExecutor cron = Scheduler.newPool(run, "cron");
        reconnects.execute(new Reconnect(reconnects, durationNanos / RECONNECT_ROUNDS));
        retries.execute(new Retry(retries));
        cron.execute(new Sweep(cron, System.nanoTime(), run.scaledNanos(500)));
        NANOSECONDS.sleep(durationNanos);
        List.of(reconnects, retries, cron).forEach(ScheduledThreadPoolExecutor::shutdownNow);
        return "3 tasks ran far more often than they were meant to";
    }

    /** Both the failed handshake and the closed channel ask for another attempt. */
    private record Reconnect(ScheduledThreadPoolExecutor pool, long delayNanos) implements Runnable {
        @Override
        public void run() {
            pool.schedule(this, delayNanos, NANOSECONDS);
            pool.schedule(this, delayNanos, NANOSECONDS);
        }
    }

    /** Its back-off overflows after a few attempts, and stays at zero. */
    private static final class Retry implements Runnable {
        private final ScheduledThreadPoolExecutor pool;
        private byte backOffMillis = 8;

        Retry(ScheduledThreadPoolExecutor pool) {
            this.pool = pool;
        }

        @Override
        public void run() {
            Run.sleepUntil(System.nanoTime() + MILLISECONDS.toNanos(2));
            backOffMillis = (byte) (backOffMillis * 2);
            pool.schedule(this, backOffMillis, MILLISECONDS);
        }
    }

    /** It rounds the time to its next run down to a multiple of 7 ms, so it wakes early and finds the same time still ahead. */
    private record Sweep(ScheduledThreadPoolExecutor pool, long startNanos, long periodNanos) implements Runnable {
        @Override
        public void run() {
            long leftNanos = periodNanos - (System.nanoTime() - startNanos) % periodNanos;
            pool.schedule(this, NANOSECONDS.toMillis(leftNanos) / 7 * 7, MILLISECONDS);
        }
    }
}
