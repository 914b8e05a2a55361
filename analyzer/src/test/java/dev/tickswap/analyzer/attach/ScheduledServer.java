package dev.tickswap.analyzer.attach;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.quartz.JobBuilder.newJob;
import static org.quartz.SimpleScheduleBuilder.repeatHourlyForever;
import static org.quartz.TriggerBuilder.newTrigger;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import org.apache.kafka.server.util.timer.SystemTimer;
import org.apache.kafka.server.util.timer.SystemTimerReaper;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.listeners.JobListenerSupport;

/** Has tasks on a scheduler of each kind, and is otherwise idle. It ends when its stdin does. */
public final class ScheduledServer {
    static final int TIMEOUTS = 12_000;

    private static final CountDownLatch ready = new CountDownLatch(6);
    private static final HttpClient client = HttpClient.newHttpClient();
    private static final SystemTimer kafka = new SystemTimer("purgatory");

    /** Any call of the application's code shows on stderr. */
    abstract static class Touchy extends TimerTask {
        @Override
        public void run() {}

        @Override
        public String toString() {
            System.err.println("toString was called");
            return "";
        }

        @Override
        public int hashCode() {
            return toString().length();
        }

        @Override
        public boolean equals(Object other) {
            return toString().isEmpty() && other == this;
        }
    }

    static final class Billing extends Touchy {}

    static final class Expiry extends Touchy {}

    static final class Beat extends Touchy {
        @Override
        public void run() {
            ready.countDown();
        }
    }

    static final class Broken extends Touchy {
        @Override
        public void run() {
            throw new IllegalStateException();
        }
    }

    static final class Stuck extends Touchy {
        @Override
        public void run() {
            ready.countDown();
            new Semaphore(0).acquireUninterruptibly();
        }
    }

    static final class Fetch extends org.apache.kafka.server.util.timer.TimerTask {
        Fetch() {
            super(HOURS.toMillis(2));
        }

        @Override
        public void run() {}
    }

    public static final class Backup implements Job {
        @Override
        public void execute(JobExecutionContext context) {}
    }

    public static final class Flaky implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            throw new ArithmeticException();
        }
    }

    public static void main(String[] args) throws Exception {
        var pool = new ScheduledThreadPoolExecutor(2, task -> new Thread(task, "pool"));
        var timer = new Timer("timer");
        pool.scheduleAtFixedRate(new Billing(), 1, 12, HOURS);
        timer.schedule(new Billing(), HOURS.toMillis(1), HOURS.toMillis(12));
        for (int index = 0; index < TIMEOUTS; index++) {
            pool.schedule(new Expiry(), 7_200 + index, SECONDS);
            timer.schedule(new Expiry(), SECONDS.toMillis(7_200 + index));
        }
        pool.schedule(new Expiry(), 1, HOURS).cancel(false);
        pool.scheduleWithFixedDelay(new Broken(), 0, 1, HOURS);
        pool.scheduleWithFixedDelay(new Beat(), 0, 3, HOURS);
        pool.scheduleWithFixedDelay(new Stuck(), 0, 1, HOURS);
        var mailer = new Timer(true);
        mailer.schedule(
                new Touchy() {
                    @Override
                    public void run() {
                        Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> ready.countDown());
                    }
                },
                0);
        mailer.schedule(new Broken(), 20);

        var loop = new DefaultEventExecutor(new DefaultThreadFactory("loop"));
        loop.scheduleAtFixedRate(new Billing(), 1, 12, HOURS);
        loop.submit(new Beat());
        var wheel = new HashedWheelTimer(new DefaultThreadFactory("wheel"), 20, MILLISECONDS);
        wheel.newTimeout(ScheduledServer::expire, 2, HOURS);
        wheel.newTimeout(timeout -> ready.countDown(), 0, HOURS);

        kafka.add(new Fetch());
        new SystemTimerReaper("reaper", kafka);

        var properties = new Properties();
        properties.put("org.quartz.scheduler.instanceName", "quartz");
        properties.put("org.quartz.threadPool.threadCount", "1");
        var quartz = new StdSchedulerFactory(properties).getScheduler();
        quartz.scheduleJob(
                newJob(Backup.class).build(),
                newTrigger()
                        .startAt(Date.from(Instant.now().plusSeconds(3_600)))
                        .withSchedule(repeatHourlyForever(12))
                        .build());
        var paused = newTrigger().withSchedule(repeatHourlyForever()).build();
        quartz.scheduleJob(newJob(Backup.class).build(), paused);
        quartz.pauseTrigger(paused.getKey());
        quartz.getListenerManager().addJobListener(new JobListenerSupport() {
            @Override
            public String getName() {
                return "ready";
            }

            @Override
            public void jobWasExecuted(JobExecutionContext context, JobExecutionException thrown) {
                ready.countDown();
            }
        });
        quartz.scheduleJob(
                newJob(Flaky.class).build(),
                newTrigger().withSchedule(repeatHourlyForever()).build());
        quartz.start();

        if (new ForkJoinPool(1) instanceof ScheduledExecutorService forkJoin) {
            forkJoin.scheduleAtFixedRate(new Billing(), 1, 12, HOURS);
            for (int index = 0; index < TIMEOUTS; index++) {
                forkJoin.schedule(new Expiry(), 2, HOURS);
            }
        }

        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {

            client.sendAsync(
                    HttpRequest.newBuilder(URI.create("http://localhost:" + silent.getLocalPort()))
                            .timeout(Duration.ofHours(2))
                            .build(),
                    HttpResponse.BodyHandlers.discarding());
            try (var call = silent.accept()) {
                call.getInputStream().read();
                ready.await();
                System.out.println("ready");
                System.in.read();
                System.exit(0);
            }
        }
    }

    private static void expire(Timeout timeout) {}
}
