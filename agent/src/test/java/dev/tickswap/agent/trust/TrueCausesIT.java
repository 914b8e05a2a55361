package dev.tickswap.agent.trust;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.core.event.Event;
import dev.tickswap.testing.Jdk;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultEventExecutor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;

/** The skew of a library's timer is put down to what really held it. */
class TrueCausesIT {
    @Test
    void aLoopsPlainTaskIsABusyWorkerAndATriggerIsNotLateBeforeItsAdd(@TempDir Path folder) throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .brief()
                .libraries("slf4j-api", "slf4j-nop", "netty-common", "quartz", "grpc-netty-shaded")
                .agent("engine=wheel");
        launch.run(Program.class).succeeded();
        Recorded events = launch.recorded();

        assertThat(named(events, "TimerFire", Beat.class.getName())).hasSize(2).allSatisfy(fire -> {
            assertThat(fire.getString("blockedBy")).isEqualTo(Event.OTHER_WORK);
            assertThat(fire.getDuration("blockedFor")).isGreaterThan(Duration.ofMillis(400));
        });
        assertThat(named(events, "RunStack", Event.OTHER_WORK))
                .anyMatch(stack -> String.valueOf(stack.getString("frame")).contains("lookUpHost"));
        assertThat(named(events, "TimerFire", Overdue.class.getName()))
                .singleElement()
                .satisfies(fire -> assertThat(fire.getDuration("skew")).isLessThan(Duration.ofSeconds(30)));
    }

    private static List<RecordedEvent> named(Recorded events, String type, String task) {
        return events.events(type).stream()
                .filter(event -> task.equals(event.getString("task")))
                .toList();
    }

    static final class Beat implements Runnable {
        @Override
        public void run() {}
    }

    public static final class Overdue implements Job {
        static final CountDownLatch RAN = new CountDownLatch(1);

        @Override
        public void execute(JobExecutionContext context) {
            RAN.countDown();
        }
    }

    public static final class Program {
        private Program() {}

        @SuppressWarnings("JavaUtilDate")
        public static void main(String[] args) throws Exception {
            for (ScheduledExecutorService loop : List.of(new DefaultEventExecutor(), new NioEventLoopGroup(1).next())) {
                loop.schedule(() -> {}, 20, MILLISECONDS).get();
                Future<?> beat = loop.submit(() -> lookUpHost(loop)).get();
                beat.get();
            }
            var quartz = StdSchedulerFactory.getDefaultScheduler();
            quartz.start();
            quartz.scheduleJob(
                    JobBuilder.newJob(Overdue.class).build(),
                    TriggerBuilder.newTrigger()
                            .startAt(new Date(System.currentTimeMillis() - 30_000))
                            .build());
            Overdue.RAN.await();
            quartz.shutdown(true);
            System.exit(0);
        }

        private static Future<?> lookUpHost(ScheduledExecutorService loop) throws InterruptedException {
            Future<?> beat = loop.schedule(new Beat(), 10, MILLISECONDS);
            Thread.sleep(700);
            return beat;
        }
    }
}
