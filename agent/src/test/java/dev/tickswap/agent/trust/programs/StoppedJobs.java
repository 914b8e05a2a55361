package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger.TriggerState;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;

/** Jobs and a pool that stop before the agent is attached, and a job that stops afterwards. */
public final class StoppedJobs {
    private static final CountDownLatch STUCK = new CountDownLatch(3);
    private static final Semaphore GATE = new Semaphore(0);
    private static final AtomicBoolean FAILS = new AtomicBoolean(true);

    private StoppedJobs() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        var pool = new ScheduledThreadPoolExecutor(1, worker -> new Thread(() -> worker.run(), "wrapped"));
        pool.schedule(StoppedJobs::hang, 1, MILLISECONDS);
        Scheduler quartz = StdSchedulerFactory.getDefaultScheduler();
        quartz.start();
        TriggerKey broken = repeat(quartz, BrokenBefore.class);
        repeat(quartz, Hangs.class);
        repeat(quartz, Returns.class);
        Checks.await(STUCK, "all are stuck");
        while (quartz.getTriggerState(broken) != TriggerState.ERROR) {
            Thread.sleep(5);
        }
        Attaching.ifAsked(arguments);

        try (var seen = new Seen()) {
            seen.await("SchedulerStats", 1, stats -> stats.getInt("running") == 2);
            GATE.release(Integer.MAX_VALUE);
            long[] laterId = {0};
            TriggerKey later = repeat(quartz, BrokenOnce.class);
            quartz.pauseTrigger(repeat(quartz, Paused.class));
            seen.await("TimerStopped", 1, stop -> {
                boolean isLater = stop.getString("rootCause") != null;
                laterId[0] = isLater ? stop.getLong("timerId") : laterId[0];
                return isLater;
            });
            seen.await("TimerStopped", 3);
            quartz.resetTriggerFromErrorState(later);
            seen.await("TimerStopped", 1, stop -> stop.getBoolean("over") && stop.getLong("timerId") == laterId[0]);
        }
        System.exit(0);
    }

    private static TriggerKey repeat(Scheduler quartz, Class<? extends Job> job) throws SchedulerException {
        var trigger = TriggerBuilder.newTrigger()
                .withSchedule(SimpleScheduleBuilder.simpleSchedule()
                        .withIntervalInMilliseconds(200)
                        .repeatForever())
                .build();
        quartz.scheduleJob(JobBuilder.newJob(job).build(), trigger);
        return trigger.getKey();
    }

    private static void hang() {
        STUCK.countDown();
        new Semaphore(0).acquireUninterruptibly();
    }

    @DisallowConcurrentExecution
    public static final class Hangs implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            hang();
        }
    }

    @DisallowConcurrentExecution
    public static final class Returns implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            STUCK.countDown();
            GATE.acquireUninterruptibly();
        }
    }

    public static class Paused implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    public static final class BrokenBefore extends Paused {
        public BrokenBefore() {
            throw new IllegalArgumentException();
        }
    }

    public static final class BrokenOnce extends Paused {
        public BrokenOnce() {
            if (FAILS.getAndSet(false)) {
                throw new IllegalStateException();
            }
        }
    }
}
