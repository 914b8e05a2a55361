package dev.tickswap.benchmarks.jmh;

import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import java.util.concurrent.TimeUnit;

/** Netty's {@code HashedWheelTimer} at 1 ms. */
final class NettyTimers implements Timers {
    private final HashedWheelTimer timer = new HashedWheelTimer(ExecutorTimers::daemon, 1, TimeUnit.MILLISECONDS);

    @Override
    public Object schedule(Runnable task, long delayNanos) {
        return timer.newTimeout(timeout -> task.run(), delayNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void cancel(Object handle) {
        ((Timeout) handle).cancel();
    }
}
