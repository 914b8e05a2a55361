package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.CostProfiler;
import dev.tickswap.benchmarks.jmh.ExecutorTimers;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.LongAdder;

/**
 * The first three seconds of a JVM in which eight threads flood a pool of sixteen with {@code execute}. A producer holds
 * back while 20,000 of its tasks wait. Prints the wall time and the process's CPU time per task run, in nanoseconds.
 */
public final class Flood {
    private static final int PRODUCERS = 8;
    private static final int WORKERS = 16;
    private static final int BURST = 1_000;
    private static final int MAX_WAITING = 20_000;
    private static final long MILLIS = 3_000;

    private Flood() {}

    public static void main(String[] args) throws InterruptedException {
        ScheduledThreadPoolExecutor pool = ExecutorTimers.newPool();
        pool.setCorePoolSize(WORKERS);
        LongAdder[] ran = new LongAdder[PRODUCERS];
        long cpuBefore = CostProfiler.cpuNanos();
        long start = System.nanoTime();
        for (int index = 0; index < PRODUCERS; index++) {
            LongAdder own = new LongAdder();
            ran[index] = own;
            new Thread(() -> produce(pool, own)).start();
        }
        Thread.sleep(MILLIS);
        double tasks = 0;
        for (LongAdder own : ran) {
            tasks += own.doubleValue();
        }
        Numbers.finish((System.nanoTime() - start) / tasks, (CostProfiler.cpuNanos() - cpuBefore) / tasks);
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private static void produce(ScheduledThreadPoolExecutor pool, LongAdder ran) {
        Runnable task = ran::increment;
        for (long sent = 0; ; sent += BURST) {
            while (sent - ran.sum() > MAX_WAITING) {
                Thread.yield();
            }
            for (int index = 0; index < BURST; index++) {
                pool.execute(task);
            }
        }
    }
}
