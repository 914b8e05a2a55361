package dev.tickswap.core.engine;

import org.jspecify.annotations.Nullable;

/** The unsorted timers of one slot: a list of chunks in a {@link BucketStore}. An empty bucket is recycled. */
final class Bucket {
    /** The level of the {@link Fifo}'s bucket, whose timers must keep their order. */
    static final int IN_ORDER = -1;

    /** No timer in the bucket is earlier than this. */
    long start;

    int level;
    int slot;
    int size;
    /** The size that its lead was planned for. Once it has begun to move, a smaller size must not pause it. */
    int sizeWhenBegun;

    int chunks;
    int headChunk;
    int tailChunk;
    /** The cell that the next timer takes. At a chunk's boundary it needs a new chunk instead. */
    int nextCell;

    /** Its neighbours among the store's buckets in use. A spare one has only the next spare. */
    @Nullable
    Bucket next;

    @Nullable
    Bucket previous;
}
