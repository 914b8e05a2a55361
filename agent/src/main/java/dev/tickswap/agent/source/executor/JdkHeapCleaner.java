package dev.tickswap.agent.source.executor;

import org.jspecify.annotations.Nullable;

/** Frees the cancelled tasks of a pool that has just got {@code cancel=remove} and cannot leave the JDK's heap. */
final class JdkHeapCleaner {
    private static final int BATCH = 1_024;

    private JdkHeapCleaner() {}

    @SuppressWarnings("CollectionIncompatibleType") // Given a task's notes, the queue goes by their position.
    static void dropCancelled(Pool pool) {
        int index = 0;
        while (index >= 0) {
            index = notePositions(pool, index);
        }
        for (Object task : pool.copyOfJdkHeap()) {
            if (task instanceof Runnable runnable
                    && Pool.isCancelled(runnable)
                    && pool.jdkQueue.remove(Futures.isPlain(task) ? task : ForeignTask.of(task))) {
                pool.countDropped();
            }
        }
    }

    /** A task that moves between two batches is followed by its hook. Returns where to go on, or -1 at the end. */
    private static int notePositions(Pool pool, int start) {
        pool.jdkLock.lock();
        try {
            @Nullable Object[] heap = Pools.heap(pool.jdkQueue);
            int end = Math.min(start + BATCH, Pools.heapSize(pool.jdkQueue));
            for (int index = start; index < end; index++) {
                Object task = heap[index];
                ForeignTask notes = task == null || Futures.isPlain(task) ? null : ForeignTask.of(task);
                if (notes != null) {
                    notes.position = index;
                }
            }
            return end > start ? end : -1;
        } finally {
            pool.jdkLock.unlock();
        }
    }
}
