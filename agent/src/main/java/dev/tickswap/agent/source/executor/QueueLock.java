package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerProbe;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/*
 * The lock of a swapped queue: one compare-and-set to enter, and one store to leave.
 *
 * A ReentrantLock lost. Its release costs a fence and a look at its waiters, it allocates when it is contended, and it
 * cannot be released without a call, which a full stack may refuse. Here a caller keeps what acquire returned, and gives
 * it to release or, in a handler, writes it to "owner" itself.
 *
 * Since a release wakes nobody, a waiter must look again. It spins for a few microseconds, which outlasts an operation.
 * After that the holder is in a batch or off its core, so the waiter gets in line. Only the first in line polls, between
 * short sleeps, and the others are parked: a crowd that polls takes the holder's core. Workers have a line of their own,
 * so that no due task waits behind the callers. A thread that holds the lock batch after batch calls letWaiterIn between
 * them.
 */
final class QueueLock {
    static final long BUSY = -1;

    private static final long OWNER = Fields.offset(QueueLock.class, "owner", long.class);
    private static final int FIRST_PAUSES = 16;
    private static final int LAST_PAUSES = 128;
    private static final long CROWDED_NANOS = 20_000;
    private static final long FIRST_SLEEP_NANOS = 10_000;
    private static final long MAX_SLEEP_NANOS = 100_000;
    /** A line this long is a crowd, and counts as one for a while after. */
    private static final int CROWD = 64;

    private static final long CROWD_NANOS = 2_000_000_000;
    private static final int MAX_YIELDS = 10;

    /** The id of the thread that holds it, or 0. */
    volatile long owner;
    /** Whether the caller that holds it had to wait. It needs the lock, and whoever acts on it clears it. */
    boolean callerWaited;

    private final ReentrantLock callersLine = new ReentrantLock(true);
    private final ReentrantLock workersLine = new ReentrantLock(true);

    /** When the latest wait began. */
    long lastContendedNanos;
    /** Set by a waiter before each sleep, and cleared by one that gets in. */
    private volatile boolean wanted;
    /** How many waiters have got in after a sleep. */
    private int admitted;
    /** How many callers have got in line. It is counted without the lock, and a race may lose one. */
    private int arrived;

    private boolean hadCrowd;
    private long crowdNanos;

    /**
     * Takes the lock, and returns what {@link #release} needs. If it throws, it has not taken it.
     *
     * @param waits where to count a wait; null for a worker, whose waits hold up no caller
     */
    long acquire(@Nullable SchedulerProbe waits) {
        long self = Fields.threadId();
        return UNSAFE.compareAndSetLong(this, OWNER, 0, self) ? 0 : contend(self, waits);
    }

    /** The same if the lock is free, and otherwise {@link #BUSY}. */
    long tryAcquire() {
        return owner == 0 && UNSAFE.compareAndSetLong(this, OWNER, 0, Fields.threadId()) ? 0 : BUSY;
    }

    void release(long before) {
        UNSAFE.putLongRelease(this, OWNER, before);
    }

    /** Waits, for about a millisecond at most, until a thread that sleeps for the lock has had it. */
    void letWaiterIn() {
        int before = admitted;
        for (int yields = 0; wanted && admitted == before && yields < MAX_YIELDS; yields++) {
            sleep(FIRST_SLEEP_NANOS);
        }
    }

    /** Whether so many threads have lately been in line that, if none waited, they would starve the JVM's own threads. */
    boolean hasCrowd(long nowNanos) {
        return hadCrowd && nowNanos - crowdNanos < CROWD_NANOS;
    }

    private long contend(long self, @Nullable SchedulerProbe waits) {
        if (owner == self) {
            // The application's equals or sink, called under the lock as the JDK would, has come back to the queue.
            callerWaited = false;
            return self;
        }
        long startNanos = System.nanoTime();
        boolean crowded = wanted || startNanos - lastContendedNanos < CROWDED_NANOS;
        lastContendedNanos = startNanos;
        if (crowded || !spin(self)) {
            int place = waits == null ? arrived : ++arrived;
            waitInLine(self, waits == null ? workersLine : callersLine);
            // The line is fair, so all who came since are still in it.
            if (waits != null && arrived - place > CROWD) {
                hadCrowd = true;
                crowdNanos = lastContendedNanos;
            }
        }
        callerWaited = waits != null;
        try {
            if (waits != null) {
                waits.countLockWait(System.nanoTime() - startNanos);
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
        return 0;
    }

    private void waitInLine(long self, ReentrantLock line) {
        try {
            try {
                line.lock();
            } catch (OutOfMemoryError e) {
                // A place in line takes memory. Without one, the thread polls beside the first.
            }
            long nanos = FIRST_SLEEP_NANOS;
            do {
                wanted = true;
                sleep(nanos);
                nanos = Math.min(nanos * 2, MAX_SLEEP_NANOS);
            } while (!spin(self));
            admitted++;
            wanted = false;
        } finally {
            try {
                line.unlock();
            } catch (Throwable e) {
                // It had no place in line. To ask first would take a call, which could fail and hold up the line for
                // good.
            }
        }
    }

    private boolean spin(long self) {
        for (int pauses = FIRST_PAUSES; pauses <= LAST_PAUSES; pauses *= 2) {
            for (int pause = 0; pause < pauses; pause++) {
                Thread.onSpinWait();
            }
            if (owner == 0 && UNSAFE.compareAndSetLong(this, OWNER, 0, self)) {
                return true;
            }
        }
        return false;
    }

    /** A pending interrupt would end every sleep at once, so it is put aside meanwhile, as the JDK's locks do. */
    private void sleep(long nanos) {
        Thread self = Thread.currentThread();
        boolean interrupted = Thread.interrupted();
        try {
            LockSupport.parkNanos(this, nanos);
        } finally {
            if (interrupted) {
                self.interrupt();
            }
        }
    }
}
