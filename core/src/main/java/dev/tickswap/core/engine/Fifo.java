package dev.tickswap.core.engine;

import org.jspecify.annotations.Nullable;

/*
 * A wheel's near timers that came in their own order, as a flood of tasks without a delay does. They wait in a bucket of no
 * level, first in and first out, and pass through the heap one at a time, so that it stays small.
 *
 * Invariant: the heap's first timer is before all of these. So whoever asks for the first timer need not know of the fifo.
 */
final class Fifo<T> {
    /** A heap that is smaller is as quick as the fifo. */
    static final int MIN_HEAP = 32;

    private final TimerAccess<T> access;
    private final HeapEngine<T> heap;
    private final BucketStore<T> store;

    /** Null while it is empty. */
    private @Nullable Bucket bucket;

    private long lastDeadline;

    Fifo(TimerAccess<T> access, HeapEngine<T> heap, BucketStore<T> store) {
        this.access = access;
        this.heap = heap;
        this.store = store;
    }

    /** May be called without the lock. */
    int size() {
        Bucket own = bucket;
        return own == null ? 0 : own.size;
    }

    /** Takes a timer if that keeps the order, and otherwise returns false. */
    boolean offer(T timer, long deadline) {
        Bucket own = bucket;
        if (own == null && (heap.size() < MIN_HEAP || deadline - heap.earliestPossible() <= 0)) {
            return false;
        } else if (own != null && deadline - lastDeadline <= 0) {
            return false;
        } else if (own == null) {
            own = store.newBucket(Bucket.IN_ORDER, 0, deadline);
            bucket = own;
        }
        store.add(own, timer);
        lastDeadline = deadline;
        return true;
    }

    /** Restores the invariant after the heap has lost a timer, and so has room for one. */
    void feedHeap() {
        Bucket own = bucket;
        if (own == null) {
            return;
        }
        int cell = store.firstCell(own);
        T first = store.timerAt(cell);
        long deadline = access.deadline(first);
        if (heap.size() == 0 || deadline - heap.earliestPossible() <= 0) {
            heap.add(first, deadline);
            store.vacate(own, cell);
            if (own.size == 0) {
                emptied();
                store.recycle(own);
                store.trim();
            }
        }
    }

    void emptied() {
        bucket = null;
    }
}
