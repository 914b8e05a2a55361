package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.Timers;
import java.util.concurrent.Semaphore;

/** A JVM's first 600 timers, each of 2 ms and one after another. Prints their median skew in nanoseconds. */
public final class FirstFires {
    private static final long DELAY_NANOS = 2_000_000;
    private static final int FIRES = 600;

    private FirstFires() {}

    public static void main(String[] args) throws InterruptedException {
        Timers timers = Timers.named(args[0]);
        Semaphore done = new Semaphore(0);
        long[] started = new long[1];
        Runnable task = () -> {
            started[0] = System.nanoTime();
            done.release();
        };
        double[] skews = new double[FIRES];
        for (int fire = 0; fire < FIRES; fire++) {
            long deadline = System.nanoTime() + DELAY_NANOS;
            timers.schedule(task, DELAY_NANOS);
            done.acquire();
            skews[fire] = (double) (started[0] - deadline);
        }
        Numbers.finish(Numbers.percentile(skews, 0, FIRES, 50));
    }
}
