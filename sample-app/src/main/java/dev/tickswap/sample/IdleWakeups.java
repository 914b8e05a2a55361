package dev.tickswap.sample;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** A pool without core threads has one far-off task. Its thread may not leave, and wakes every 10 ms to ask. */
final class IdleWakeups {
    private IdleWakeups() {}

    static String perform(Run run) throws InterruptedException {
        ScheduledThreadPoolExecutor pool = Scheduler.newPool(run, "renewal");
        pool.setCorePoolSize(0);
        Future<?> renewal = pool.schedule(() -> {}, 12, HOURS);
        NANOSECONDS.sleep(run.durationNanos(2_500));
        run.check(!renewal.isDone(), "a task ran before its deadline");
        pool.shutdownNow();
        return "1 task waited";
    }
}
