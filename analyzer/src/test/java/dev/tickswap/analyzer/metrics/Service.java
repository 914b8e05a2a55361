package dev.tickswap.analyzer.metrics;

import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** An application whose periodic task and Timer die as it starts, and which then runs on until its stdin has a line. */
public final class Service {
    private Service() {}

    public static void main(String[] arguments) throws Exception {
        // These two names are alike in UTF-8.
        for (String name : List.of("jobs\u001b\ud800", "jobs\u001b\ud801")) {
            pool(name).scheduleAtFixedRate(() -> {}, 0, 20, TimeUnit.MILLISECONDS);
        }
        Future<?> refresh = pool("tokens").scheduleAtFixedRate(new Refresh(), 0, 1, TimeUnit.SECONDS);
        var died = new CountDownLatch(1);
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> died.countDown());
        new Timer("cache", true).schedule(new Refresh(), 0);
        died.await();
        try {
            refresh.get();
        } catch (ExecutionException expected) {
            System.out.println("started");
        }
        System.exit(System.in.read() < 0 ? 1 : 0);
    }

    private static ScheduledThreadPoolExecutor pool(String name) {
        return new ScheduledThreadPoolExecutor(1, work -> new Thread(work, name));
    }

    private static final class Refresh extends TimerTask {
        @Override
        public void run() {
            throw new IllegalStateException();
        }
    }
}
