package dev.tickswap.agent.source.executor;

import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Stands in for the lock of the JDK's queue, and so carries our state in an object that can gain no field. */
@SuppressWarnings("serial") // As the queue itself, it is never serialized.
final class QueueLock extends ReentrantLock {
    private static final int FIRST_PAUSES = 32;
    private static final int LAST_PAUSES = 128;

    /** Null for a pool that is left alone. */
    @Nullable
    Pool pool;

    /** Null while the JDK's own heap is in use. */
    volatile @Nullable SwappedQueue swapped;

    @Override
    public void lock() {
        if (!tryLock()) {
            lockAndCount();
        }
    }

    /** For a worker, whose waits hold up no caller. */
    void lockUncounted() {
        super.lock();
    }

    /** An engine holds the lock for far less time than it takes to park a thread and wake it again. */
    private boolean spinForLock() {
        for (int pauses = FIRST_PAUSES; pauses <= LAST_PAUSES && !hasQueuedThreads(); pauses *= 2) {
            for (int pause = 0; pause < pauses; pause++) {
                Thread.onSpinWait();
            }
            if (!isLocked() && tryLock()) {
                return true;
            }
        }
        return false;
    }

    private void lockAndCount() {
        long startNanos = System.nanoTime();
        if (swapped == null || !spinForLock()) {
            super.lock();
        }
        if (pool != null) {
            pool.probe.countLockWait(System.nanoTime() - startNanos);
        }
    }
}
