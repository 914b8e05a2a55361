package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Scheduled methods and tasks on a {@code ThreadPoolTaskScheduler}. */
final class SpringApp {
    private static final ThreadLocal<Boolean> IN_DECORATOR = ThreadLocal.withInitial(() -> false);

    private SpringApp() {}

    static void run(String prefix, boolean decorated) throws Exception {
        var jobs = new Jobs();
        var reminder = new Reminder();
        ThreadPoolTaskScheduler scheduler = scheduler(prefix, decorated);
        try (var context = new GenericApplicationContext()) {
            context.getBeanFactory().registerSingleton("taskScheduler", scheduler);
            context.registerBean(ScheduledAnnotationBeanPostProcessor.class);
            context.registerBean(Jobs.class, () -> jobs);
            context.refresh();

            check(scheduler.schedule(reminder, Instant.now().plusSeconds(3_600)).cancel(false), "Spring cancels");
            scheduler.schedule(reminder, Instant.now().plusMillis(10)).get();
            await(jobs.polls, "a fixed-rate method repeats");
            await(jobs.reports, "a cron method runs");
        }
        scheduler.shutdown();
        Checks.awaitTermination(scheduler.getScheduledExecutor());
        expect(reminder.runs, List.of(decorated), "the reminder's runs, and whether inside the decorator");
    }

    private static ThreadPoolTaskScheduler scheduler(String prefix, boolean decorated) {
        var scheduler = new ThreadPoolTaskScheduler();
        scheduler.setThreadNamePrefix(prefix);
        scheduler.setPoolSize(2);
        if (decorated) {
            scheduler.setTaskDecorator(task -> () -> {
                IN_DECORATOR.set(true);
                task.run();
                IN_DECORATOR.remove();
            });
        }
        scheduler.initialize();
        return scheduler;
    }

    static final class Jobs {
        final CountDownLatch polls = new CountDownLatch(3);
        final CountDownLatch reports = new CountDownLatch(1);

        @Scheduled(fixedRate = 10)
        void poll() {
            polls.countDown();
        }

        @Scheduled(cron = "* * * * * *")
        void report() {
            reports.countDown();
        }
    }

    private static final class Reminder implements Runnable {
        final List<Boolean> runs = new CopyOnWriteArrayList<>();

        @Override
        public void run() {
            runs.add(IN_DECORATOR.get());
        }
    }
}
