package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.Recording;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** A Spring Boot application whose scheduled methods throw, hang, and are still running when it shuts down. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
public class BootApp {
    public static final int FLAKY_THROWS = 3;
    public static final long HANG_MILLIS = 300;

    private final AtomicInteger flakyRuns = new AtomicInteger();
    private final AtomicInteger checkedRuns = new AtomicInteger();
    private final AtomicInteger slowRuns = new AtomicInteger();
    private final CountDownLatch release = new CountDownLatch(1);
    private final CountDownLatch cronRunning = new CountDownLatch(1);
    private volatile TaskScheduler scheduler;

    public static void main(String[] arguments) throws Exception {
        try (var context = SpringApplication.run(BootApp.class, arguments)) {
            BootApp app = context.getBean(BootApp.class);
            app.scheduler = context.getBean(TaskScheduler.class);
            await(() -> app.slowRuns.get() > 0, "the slow job starts");
            Thread.sleep(HANG_MILLIS);
            // A new chunk has each scheduler's statistics, and so its running job.
            try (var recording = new Recording()) {
                recording.start();
            }
            app.release.countDown();
            await(() -> app.flakyRuns.get() > 3 * FLAKY_THROWS, "a job that threw goes on");
            await(() -> app.checkedRuns.get() > 2, "so does one that threw a checked exception");
            await(app.cronRunning, "the cron job runs");
        }
    }

    @Scheduled(fixedRate = 20)
    void flaky() {
        int run = flakyRuns.incrementAndGet();
        if (run % 2 == 0 && run <= 2 * FLAKY_THROWS) {
            throw new IllegalStateException("flaky");
        }
    }

    @Scheduled(fixedDelay = 20)
    void checked() throws IOException {
        if (checkedRuns.incrementAndGet() == 1) {
            throw new IOException("checked");
        }
    }

    @Scheduled(initialDelay = 0)
    void once() {
        throw new UnsupportedOperationException("once");
    }

    @Scheduled(fixedRate = 50)
    void slow() throws InterruptedException {
        if (slowRuns.incrementAndGet() == 1) {
            release.await();
        }
    }

    /** On a pool it outlasts the shutdown, which then refuses its next run. */
    @Scheduled(cron = "* * * * * *")
    void cron() {
        await(() -> scheduler != null, "the application has started");
        cronRunning.countDown();
        if (scheduler instanceof ThreadPoolTaskScheduler pool) {
            await(pool.getScheduledExecutor()::isShutdown, "the pool is shut down");
        }
    }
}
