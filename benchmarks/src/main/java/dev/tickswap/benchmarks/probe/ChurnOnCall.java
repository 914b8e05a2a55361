package dev.tickswap.benchmarks.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.benchmarks.jmh.Churn;
import dev.tickswap.benchmarks.jmh.CostProfiler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Runs {@link Churn} for as many milliseconds as each line of its input says, and answers each with the operations, the wall
 * nanoseconds and the process's CPU nanoseconds. Its arguments are the timers, the case, the depth and the producers.
 */
public final class ChurnOnCall {
    private static final int OPERATIONS_PER_CLOCK_READ = 1_000;

    private ChurnOnCall() {}

    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        Churn churn = new Churn();
        churn.timers = args[0];
        churn.pending = Integer.parseInt(args[2]);
        churn.create();
        int producers = Integer.parseInt(args[3]);
        ExecutorService threads = Executors.newFixedThreadPool(producers);
        List<Runnable> operations = new ArrayList<>();
        for (int index = 0; index < producers; index++) {
            Churn.Producer producer = new Churn.Producer();
            producer.fillShare(churn, producers);
            operations.add(
                    switch (args[1]) {
                        case "oldest" -> () -> churn.oldest(producer);
                        case "scattered" -> () -> churn.scattered(producer);
                        default -> throw new IllegalArgumentException("no case is called " + args[1]);
                    });
        }
        BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String millis = calls.readLine(); millis != null; millis = calls.readLine()) {
            long cpuBefore = CostProfiler.cpuNanos();
            long start = System.nanoTime();
            long end = start + TimeUnit.MILLISECONDS.toNanos(Long.parseLong(millis));
            long done = 0;
            for (Future<Long> share : threads.invokeAll(operations.stream()
                    .<Callable<Long>>map(operation -> () -> repeat(operation, end))
                    .toList())) {
                done += share.get();
            }
            System.out.println(done + " " + (System.nanoTime() - start) + " " + (CostProfiler.cpuNanos() - cpuBefore));
        }
        threads.shutdown();
    }

    private static long repeat(Runnable operation, long endNanos) {
        long done = 0;
        for (; System.nanoTime() - endNanos < 0; done += OPERATIONS_PER_CLOCK_READ) {
            runBatch(operation);
        }
        return done;
    }

    private static void runBatch(Runnable operation) {
        for (int count = 0; count < OPERATIONS_PER_CLOCK_READ; count++) {
            operation.run();
        }
    }
}
