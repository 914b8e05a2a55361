package dev.tickswap.benchmarks.jmh;

import java.util.Timer;
import java.util.TimerTask;

/** A {@code java.util.Timer}, with whatever engine the JVM's agent gives it. */
final class JavaUtilTimers implements Timers {
    private final Timer timer = new Timer(true);

    @Override
    public Object schedule(Runnable task, long delayNanos) {
        TimerTask handle = new TimerTask() {
            @Override
            public void run() {
                task.run();
            }
        };
        timer.schedule(handle, delayNanos / 1_000_000);
        return handle;
    }

    @Override
    public void cancel(Object handle) {
        ((TimerTask) handle).cancel();
    }

    @Override
    public void purge() {
        timer.purge();
    }
}
