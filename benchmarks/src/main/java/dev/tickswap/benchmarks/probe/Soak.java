package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.ExecutorTimers;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Ten minutes of {@link Traffic} while 150 schedulers a second come and go: pools that are shut down, pools that are
 * dropped, and timers. Prints the live bytes after each minute.
 */
public final class Soak {
    private static final int MINUTES = 10;
    private static final int STEP_MILLIS = 20;

    private Soak() {}

    public static void main(String[] args) {
        Traffic traffic = new Traffic(ExecutorTimers.newPool());
        double[] liveBytes = new double[MINUTES];
        for (int minute = 0; minute < MINUTES; minute++) {
            long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
            while (end - System.nanoTime() > 0) {
                traffic.run(STEP_MILLIS);
                churn();
            }
            // A dropped pool is collected by one pass and noticed by the agent within a second.
            System.gc();
            traffic.run(2_000);
            liveBytes[minute] = (double) Numbers.liveBytes();
        }
        Numbers.finish(liveBytes);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static void churn() {
        ScheduledThreadPoolExecutor closed = new ScheduledThreadPoolExecutor(1);
        closed.scheduleAtFixedRate(Soak::fail, 0, 1, TimeUnit.SECONDS);
        closed.schedule(closed::shutdown, 5, TimeUnit.MILLISECONDS);
        new ScheduledThreadPoolExecutor(0).execute(() -> {});
        Timer timer = new Timer(true);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        timer.cancel();
                    }
                },
                5);
    }

    private static void fail() {
        throw new IllegalStateException("dies on purpose");
    }
}
