package dev.tickswap.agent.executor;

import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Stands in for the lock of the JDK's queue, and so carries our state in an object that can gain no field. */
@SuppressWarnings("serial") // As the queue itself, it is never serialized.
final class QueueLock extends ReentrantLock {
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

    private void lockAndCount() {
        long startNanos = System.nanoTime();
        super.lock();
        if (pool != null) {
            pool.ledger.countLockWait(System.nanoTime() - startNanos);
        }
    }
}
