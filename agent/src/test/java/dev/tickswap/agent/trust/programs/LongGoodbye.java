package dev.tickswap.agent.trust.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Schedules a task in {@code main} and another in a shutdown hook, after a line on stdin. */
public final class LongGoodbye {
    private LongGoodbye() {}

    public static void main(String[] arguments) {
        var pool = new ScheduledThreadPoolExecutor(1);
        pool.schedule(() -> {}, 1, TimeUnit.HOURS);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                System.in.read();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            pool.schedule(() -> {}, 2, TimeUnit.HOURS);
        }));
        System.exit(0);
    }
}
