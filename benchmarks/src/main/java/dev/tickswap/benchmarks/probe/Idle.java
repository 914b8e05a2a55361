package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.Timers;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Prints how often the worker went back to sleep in two seconds, with 1,000 timers due in an hour. */
public final class Idle {
    private Idle() {}

    @SuppressWarnings("deprecation") // Thread.getId has no replacement on 17.
    public static void main(String[] args) throws InterruptedException {
        Timers timers = Timers.named(args[0]);
        for (int timer = 0; timer < 1_000; timer++) {
            timers.schedule(() -> {}, TimeUnit.HOURS.toNanos(1));
        }
        CompletableFuture<Long> worker = new CompletableFuture<>();
        timers.schedule(() -> worker.complete(Thread.currentThread().getId()), 0);
        Thread.sleep(500);
        long before = sleeps(worker.join());
        Thread.sleep(2_000);
        Numbers.finish((double) (sleeps(worker.join()) - before));
    }

    private static long sleeps(long threadId) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(threadId).getWaitedCount();
    }
}
