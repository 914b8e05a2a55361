package dev.tickswap.agent.source.quartz;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.quartz.JobBuilder.newJob;
import static org.quartz.SimpleScheduleBuilder.repeatHourlyForever;
import static org.quartz.TriggerBuilder.newTrigger;

import dev.tickswap.agent.source.library.Gauges;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.core.config.SchedulerKind;
import java.time.Duration;
import java.util.Date;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;

public class QuartzTest {
    private static final CompletableFuture<Boolean> RELEASE = new CompletableFuture<>();

    public static final class Blocks implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            RELEASE.join();
        }
    }

    @Test
    void aSchedulerShowsItsPendingTriggersAndIsOverdueOnlyOnceStarted() throws Exception {
        var settings = new Properties();
        settings.setProperty("org.quartz.threadPool.threadCount", "1");
        settings.setProperty("org.quartz.jobStore.misfireThreshold", "3600000");
        Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();
        try {
            var gauge = new Quartz(LibraryField.ofObject("sched").read(scheduler), Gauges.probe(SchedulerKind.QUARTZ));
            Date inAnHour = new Date(System.currentTimeMillis() + HOURS.toMillis(1));
            for (String name : new String[] {"paused", "ready"}) {
                scheduler.scheduleJob(
                        newJob(Blocks.class).build(),
                        newTrigger()
                                .withIdentity(name)
                                .startAt(inAnHour)
                                .withSchedule(repeatHourlyForever(2))
                                .build());
            }
            scheduler.pauseTrigger(new TriggerKey("paused"));

            assertThat(gauge.depth()).isEqualTo(2);
            assertThat(Gauges.pending(gauge, 10)).singleElement().satisfies(trigger -> {
                assertThat(trigger).matches(Gauges::isAboutAnHourAway);
                assertThat(trigger.work()).isEqualTo(Blocks.class);
                assertThat(trigger.period()).isEqualTo(Duration.ofHours(2));
            });

            for (int i = 0; i < 2; i++) {
                Date past = new Date(System.currentTimeMillis() - 100);
                scheduler.scheduleJob(
                        newJob(Blocks.class).build(), newTrigger().startAt(past).build());
            }
            assertThat(gauge.overdueNanos()).isZero();
            scheduler.start();
            await().until(() -> gauge.overdueNanos() > MILLISECONDS.toNanos(20));
        } finally {
            RELEASE.complete(true);
            scheduler.shutdown();
        }
    }

    @Test
    void keysWithTheSameStringHashGetDifferentIds() {
        assertThat(Triggers.idOfKey(new TriggerKey("Aa")))
                .isEqualTo(Triggers.idOfKey(new TriggerKey("Aa")))
                .isNotEqualTo(Triggers.idOfKey(new TriggerKey("BB")));
    }
}
