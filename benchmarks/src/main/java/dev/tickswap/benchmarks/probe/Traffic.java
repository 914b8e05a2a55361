package dev.tickswap.benchmarks.probe;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** 100,000 one-second timeouts a second. Nine in ten are cancelled after 100 ms, and the rest fire. */
final class Traffic {
    private static final int PER_MILLI = 100;
    private static final long MILLI = 1_000_000;

    private final ScheduledExecutorService executor;
    private final @Nullable Future<?>[] recent = new Future<?>[100 * PER_MILLI];
    private int next;

    Traffic(ScheduledExecutorService executor) {
        this.executor = executor;
    }

    void run(long millis) {
        long start = System.nanoTime();
        for (long milli = 1; milli <= millis; milli++) {
            for (int count = 0; count < PER_MILLI; count++) {
                Future<?> old = recent[next];
                if (old != null && next % 10 != 0) {
                    old.cancel(false);
                }
                recent[next] = executor.schedule(Traffic::timeOut, 1, TimeUnit.SECONDS);
                next = (next + 1) % recent.length;
            }
            LockSupport.parkNanos(start + milli * MILLI - System.nanoTime());
        }
    }

    private static void timeOut() {}
}
