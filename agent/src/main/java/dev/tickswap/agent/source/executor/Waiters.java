package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.probe.SchedulerProbe;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/*
 * The workers that wait on one queue. As in the JDK, one leader sleeps until there is work and the rest sleep until
 * signalled. The JDK signals when a new task is the first in the queue. A wheel cannot tell that cheaply, so here a
 * task signals when it needs a worker before one is due to look anyway.
 *
 * Invariant: while "planned" is true, some worker will look at the queue by plannedNanos, or none is waiting.
 * Every method needs the queue's lock.
 */
final class Waiters {
    /** Keeps differences between wake times far from overflow. It is 73 years. */
    private static final long MAX_SLEEP_NANOS = 1L << 61;

    private final QueueLock lock;
    private final Condition available;
    private final SchedulerProbe probe;
    /** 0 unless wake-ups are rounded to ticks. */
    private final long tickNanos;
    /** 0 unless the leader spins. */
    private final long spinNanos;

    /** Volatile for a leader that spins without the lock. */
    private volatile @Nullable Thread leader;

    private boolean planned;
    private long plannedNanos;

    Waiters(QueueLock lock, SchedulerProbe probe) {
        Settings settings = probe.settings();
        this.lock = lock;
        this.available = lock.newCondition();
        this.probe = probe;
        this.tickNanos = settings.wake() == Settings.Wake.TICK ? settings.tickNanos() : 0;
        this.spinNanos = settings.wake() == Settings.Wake.SPIN ? settings.spinNanos() : 0;
    }

    /** The time from an instant to the tick boundary at or after it. */
    static long toTick(long nanos, long tickNanos) {
        return Math.floorMod(-nanos, tickNanos);
    }

    /** A new task needs a worker at this time. */
    void neededAt(long wakeNanos) {
        if (!planned || wakeNanos - plannedNanos < 0) {
            replan(wakeNanos);
        }
    }

    /**
     * Waits until there may be work, or for {@code limitNanos}.
     *
     * @param idleNanos how long the queue needs no worker; {@code Long.MAX_VALUE} if it is empty
     * @param limitNanos {@code Long.MAX_VALUE} for no limit
     */
    void await(long nowNanos, long idleNanos, boolean empty, long limitNanos) throws InterruptedException {
        if (empty || leader != null) {
            planned = leader != null;
            park(limitNanos);
            return;
        }
        long sleepNanos = Math.min(idleNanos, MAX_SLEEP_NANOS);
        if (tickNanos != 0) {
            sleepNanos += toTick(nowNanos + sleepNanos, tickNanos);
        }
        planned = true;
        plannedNanos = nowNanos + sleepNanos;
        if (limitNanos < sleepNanos - spinNanos) {
            park(limitNanos);
            return;
        }
        Thread self = Thread.currentThread();
        leader = self;
        try {
            if (sleepNanos > spinNanos) {
                park(sleepNanos - spinNanos);
            } else {
                spin(self, nowNanos + Math.min(sleepNanos, limitNanos));
            }
        } finally {
            if (leader == self) {
                leader = null;
            }
        }
    }

    /** A worker stops waiting, so the next must take over. */
    void leave(boolean empty) {
        if (leader == null) {
            if (empty) {
                planned = false;
            } else {
                available.signal();
            }
        }
    }

    void wakeAll() {
        leader = null;
        available.signalAll();
    }

    private void replan(long wakeNanos) {
        long atNanos = wakeNanos;
        // A task that is due already, such as one from execute, does not wait for the tick.
        if (tickNanos != 0 && wakeNanos - System.nanoTime() > 0) {
            atNanos += toTick(wakeNanos, tickNanos);
            if (planned && atNanos - plannedNanos >= 0) {
                return;
            }
        }
        planned = true;
        plannedNanos = atNanos;
        leader = null;
        available.signal();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller looks at the queue again.
    private void park(long nanos) throws InterruptedException {
        if (nanos == Long.MAX_VALUE) {
            available.await();
        } else {
            available.awaitNanos(nanos);
        }
        probe.countWakeup();
    }

    private void spin(Thread self, long untilNanos) throws InterruptedException {
        lock.unlock();
        try {
            while (leader == self && untilNanos - System.nanoTime() > 0) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                Thread.onSpinWait();
            }
        } finally {
            lock.lockUncounted();
        }
    }
}
