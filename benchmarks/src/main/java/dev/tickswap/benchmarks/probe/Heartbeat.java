package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.ExecutorTimers;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A 1 ms heartbeat during the two seconds before a million timers, all within 100 ms of each other, fall due. A wheel
 * brings them down in that time. Prints the heartbeat's p99 and greatest skew in nanoseconds, from a second such round.
 */
public final class Heartbeat {
    private static final int TIMERS = 1_000_000;
    private static final int BEATS = 2_000;
    private static final long MILLI = 1_000_000;
    private static final long LEAD_NANOS = 3_500 * MILLI;

    private Heartbeat() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) throws InterruptedException {
        ScheduledThreadPoolExecutor pool = ExecutorTimers.newPool();
        SplittableRandom random = new SplittableRandom(1);
        double[] skews = new double[BEATS];
        for (int round = 0; round < 2; round++) {
            long due = System.nanoTime() + LEAD_NANOS;
            for (int timer = 0; timer < TIMERS; timer++) {
                pool.schedule(() -> {}, due + random.nextLong(100 * MILLI) - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
            long first = due - (BEATS + 1) * MILLI;
            if (first - System.nanoTime() < 0) {
                throw new IllegalStateException("scheduling took so long that the heartbeat would start late");
            }
            int[] beats = {0};
            Future<?> heartbeat = pool.scheduleAtFixedRate(
                    () -> {
                        int beat = beats[0]++;
                        if (beat < BEATS) {
                            skews[beat] = (double) (System.nanoTime() - first - beat * MILLI);
                        }
                    },
                    first - System.nanoTime(),
                    MILLI,
                    TimeUnit.NANOSECONDS);
            TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
            while (pool.getQueue().size() > 1) {
                Thread.sleep(100);
            }
            heartbeat.cancel(false);
        }
        Numbers.finish(Numbers.percentile(skews, 0, BEATS, 99), Numbers.percentile(skews, 0, BEATS, 100));
    }
}
