package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.Timers;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;

/** One 2 ms timer after another. Prints the median and p99 skew and the worker's CPU time per timer, in nanoseconds. */
public final class Skew {
    private static final long DELAY_NANOS = 2_000_000;
    private static final int WARM_UP = 500;
    private static final int MEASURED = 1_000;

    private Skew() {}

    public static void main(String[] args) throws InterruptedException {
        Timers timers = Timers.named(args[0]);
        // Compiles the paths that 1,500 timers would leave interpreted.
        Semaphore done = new Semaphore(0);
        for (int round = 0; round < 30_000; round++) {
            timers.schedule(done::release, round % 100 * 20_000L);
        }
        done.acquire(30_000);
        double[] skews = new double[WARM_UP + MEASURED];
        long[] cpu = new long[skews.length];
        for (int round = 0; round < skews.length; round++) {
            int index = round;
            long deadline = System.nanoTime() + DELAY_NANOS;
            timers.schedule(
                    () -> {
                        skews[index] = (double) (System.nanoTime() - deadline);
                        cpu[index] = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                        done.release();
                    },
                    deadline - System.nanoTime());
            done.acquire();
        }
        Numbers.finish(
                Numbers.percentile(skews, WARM_UP, skews.length, 50),
                Numbers.percentile(skews, WARM_UP, skews.length, 99),
                (double) (cpu[cpu.length - 1] - cpu[WARM_UP - 1]) / MEASURED);
    }
}
