package dev.tickswap.analyzer.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import jdk.jfr.Recording;

/** A program that takes its arguments as steps, to make recordings of a known shape. */
final class Phases {
    private Phases() {}

    public static void main(String[] steps) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1, task -> new Thread(task, "phases"));
        for (String step : steps) {
            String[] words = step.split("=", 2);
            switch (words[0]) {
                case "fire" -> fire(pool, Integer.parseInt(words[1]));
                case "die" -> die(pool);
                case "sleep" -> Thread.sleep(Long.parseLong(words[1]));
                case "rotate" -> {
                    // Starting or stopping any recording ends the chunk of all.
                    try (var other = new Recording()) {
                        other.start();
                    }
                }
                case "record" -> {
                    var recording = new Recording();
                    recording.setDestination(Path.of(words[1]));
                    recording.start();
                }
                case "wait" -> {
                    System.out.println("waiting");
                    System.in.read();
                }
                default -> throw new IllegalArgumentException(step);
            }
        }
        pool.shutdown();
    }

    private static void fire(ScheduledExecutorService pool, int timers) throws InterruptedException {
        var fired = new CountDownLatch(timers);
        for (int i = 0; i < timers; i++) {
            pool.schedule(fired::countDown, i % 10, MILLISECONDS);
        }
        fired.await();
    }

    private static void die(ScheduledExecutorService pool) throws Exception {
        Runnable poll = () -> {
            throw new ArithmeticException();
        };
        try {
            pool.scheduleAtFixedRate(poll, 0, 1, MILLISECONDS).get();
        } catch (ExecutionException expected) {
            // The worker notes the death after it completes the future, and before it takes another task.
            pool.submit(() -> {}).get();
        }
    }
}
