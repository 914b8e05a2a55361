package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.probe.LostReports;
import java.util.TimerTask;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code Timer}'s thread does for us outside the queue's monitor. It is a task that is always due, since running a
 * task is the one thing that a loop older than the agent does there.
 */
final class Errand extends TimerTask {
    private static final long MILLI = 1_000_000;

    private final WatchedTimer timer;
    private final Object monitor;
    private volatile @Nullable Thread approaching;
    private long approachedMillis;

    Errand(WatchedTimer timer, Object monitor) {
        this.timer = timer;
        this.monitor = monitor;
    }

    /** To write a batch's event, and let in those who wait for the monitor. */
    TimerTask afterBatch() {
        Timers.markScheduled(this);
        return this;
    }

    /** To sleep and then spin until a time, or until {@link #stopApproaching}. */
    TimerTask approach(long millis) {
        Thread self = Thread.currentThread();
        Timers.markScheduled(this);
        approachedMillis = millis;
        approaching = self;
        return this;
    }

    void stopApproaching() {
        Thread spinner = approaching;
        if (spinner != null) {
            approaching = null;
            LockSupport.unpark(spinner);
        }
    }

    @Override
    public void run() {
        try {
            if (approaching == null) {
                timer.writeEvents();
                timer.yieldLock();
            } else {
                spin(timer.wakePolicy.spinNanos());
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
        approaching = null;
    }

    private void spin(long spinNanos) {
        long untilNanos = System.nanoTime() + Math.min(spinNanos + 3 * MILLI, -WallClock.nanosSince(approachedMillis));
        // The JDK's loop swallows an interrupt of its wait too.
        while (approaching != null && !Thread.interrupted()) {
            long leftNanos = untilNanos - System.nanoTime();
            if (leftNanos <= 0) {
                break;
            } else if (leftNanos > spinNanos) {
                LockSupport.parkNanos(leftNanos - spinNanos);
                synchronized (monitor) {
                    timer.probe.countWakeup();
                }
            } else {
                Thread.onSpinWait();
            }
        }
    }
}
