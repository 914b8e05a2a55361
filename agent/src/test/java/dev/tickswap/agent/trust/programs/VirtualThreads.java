package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;

/** Virtual threads sleep, schedule, and serve a pool. They are made by reflection, so that this compiles on 17. */
public final class VirtualThreads {
    public static final int COUNT = 500;

    private VirtualThreads() {}

    public static void main(String[] arguments) throws Exception {
        Checks.failFast();
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        Class<?> builderType = Class.forName("java.lang.Thread$Builder");
        builderType.getMethod("name", String.class).invoke(builder, "virtual");
        var factory = (ThreadFactory) builderType.getMethod("factory").invoke(builder);
        var pool = new ScheduledThreadPoolExecutor(8, factory);
        var timer = new Timer("virtual-timer");
        var callers = Executors.newCachedThreadPool(factory);
        var timerRuns = new CountDownLatch(COUNT);
        var answers = new ArrayList<Future<Integer>>();
        for (int index = 0; index < COUNT; index++) {
            int number = index;
            answers.add(callers.submit(() -> {
                Thread.sleep(number % 5);
                timer.schedule(new Action(timerRuns::countDown), number % 7);
                return pool.schedule(() -> echo(number), number % 11, MILLISECONDS)
                        .get();
            }));
        }
        for (int index = 0; index < COUNT; index++) {
            expect(answers.get(index).get(), index, "an answer");
        }
        await(timerRuns, "the timer runs every task");
        expect(
                new CompletableFuture<>()
                        .completeOnTimeout("late", 5, MILLISECONDS)
                        .get(),
                "late",
                "a timeout");
        Thread thread = Checks.thread("virtual-timer");
        timer.cancel();
        thread.join();
        pool.shutdown();
        Checks.awaitTermination(pool);
    }

    private static int echo(int number) throws InterruptedException {
        Thread.sleep(1);
        return number;
    }
}
