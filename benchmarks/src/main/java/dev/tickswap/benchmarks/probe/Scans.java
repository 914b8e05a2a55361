package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.ExecutorTimers;
import dev.tickswap.benchmarks.jmh.Timers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Queues with 100 timers, after a burst of a million has gone. Prints the nanoseconds that {@code toArray}, {@code purge},
 * {@code remove(Runnable)} and {@code Timer.purge} take.
 */
public final class Scans {
    private static final int REMAINING = 100;
    private static final int BURST = 1_000_000;
    private static final long MEASURED_NANOS = 300_000_000;
    private static final Runnable TASK = Thread::onSpinWait;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the call.
    private static volatile Object sink = TASK;

    private Scans() {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public static void main(String[] args) {
        ScheduledThreadPoolExecutor pool = ExecutorTimers.newPool();
        Timers timer = Timers.named("timer");
        for (int index = 0; index < REMAINING; index++) {
            long delayNanos = TimeUnit.MINUTES.toNanos(10 + 7L * index);
            pool.schedule(TASK, delayNanos, TimeUnit.NANOSECONDS);
            timer.schedule(TASK, delayNanos);
        }
        List<Future<?>> futures = new ArrayList<>();
        List<Object> tasks = new ArrayList<>();
        for (int index = 0; index < BURST; index++) {
            futures.add(pool.schedule(TASK, 11, TimeUnit.MINUTES));
            tasks.add(timer.schedule(TASK, TimeUnit.MINUTES.toNanos(11)));
        }
        futures.forEach(future -> future.cancel(false));
        tasks.forEach(timer::cancel);
        timer.purge();
        Numbers.finish(
                time(() -> sink = pool.getQueue().toArray()),
                time(pool::purge),
                time(() -> pool.remove(TASK)),
                time(timer::purge));
    }

    /** The second of two spells, as the first is the compiler's. */
    private static double time(Runnable scan) {
        double nanos = 0;
        for (int spell = 0; spell < 2; spell++) {
            long start = System.nanoTime();
            long calls = 0;
            for (; System.nanoTime() - start < MEASURED_NANOS; calls++) {
                scan.run();
            }
            nanos = (double) (System.nanoTime() - start) / calls;
        }
        return nanos;
    }
}
