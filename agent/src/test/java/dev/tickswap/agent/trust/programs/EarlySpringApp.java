package dev.tickswap.agent.trust.programs;

import java.time.Instant;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;
import org.springframework.scheduling.support.ScheduledMethodRunnable;

/** Spring 6.1.0 hands a job to a new thread without a wrapper around it. */
public final class EarlySpringApp {
    public static final long RUN_MILLIS = 100;

    private EarlySpringApp() {}

    public static void main(String[] arguments) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
        var scheduler = new SimpleAsyncTaskScheduler();
        try (var seen = new Seen()) {
            scheduler.schedule(new ScheduledMethodRunnable(new EarlySpringApp(), "export"), Instant.now());
            scheduler.schedule(() -> {}, Instant.now());
            seen.await("TimerFire", 2);
        }
        System.exit(0);
    }

    public void export() throws InterruptedException {
        Thread.sleep(RUN_MILLIS);
        throw new IllegalStateException();
    }
}
