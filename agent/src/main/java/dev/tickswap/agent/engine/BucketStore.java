package dev.tickswap.agent.engine;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * All of a wheel's buckets share one array of cells, handed out in chunks of 16. Adding appends to a bucket's last
 * chunk, and removing clears one cell, so neither touches another timer; a linked list would miss the cache on both
 * neighbours. A chunk is recycled when its last timer leaves.
 *
 * Cancels can leave chunks nearly empty. While a bucket uses under a third of its cells, each removal also moves the
 * timers of its first chunk to its end, which sweeps the bucket at a constant cost per removal.
 */
final class BucketStore<T> {
    /** Marks a position as a cell here, not an index in the wheel's heap. */
    static final int IN_BUCKET = 1 << 30;

    private static final int CHUNK_BITS = 4;
    private static final int CHUNK_CELLS = 1 << CHUNK_BITS;
    private static final int MAX_CELLS_PER_TIMER = 3;
    /** This many chunks stay after a drain, so that a queue that swings does not keep allocating. */
    private static final int KEPT_CHUNKS = 64;
    /** Shrinking rewrites every position, so it waits until that is about as quick as a cascade's batch. */
    private static final int MAX_CHUNKS_TO_RELOCATE = 32;

    private static final int NONE = -1;

    private final TimerAccess<T> access;
    private @Nullable Object[] cells = new Object[0];
    private @Nullable Bucket[] owners = new Bucket[0];
    private int[] next = new int[0];
    private int[] previous = next;
    private byte[] live = new byte[0];
    private int freeChunk = NONE;
    private int usedChunks;
    private int size;
    private @Nullable Bucket spareBucket;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of fetch.
    private int fetched;

    BucketStore(TimerAccess<T> access) {
        this.access = access;
    }

    int size() {
        return size;
    }

    /** Returns an empty bucket, and makes sure that its first {@link #add} needs no memory. */
    Bucket newBucket(int level, int slot, long start) {
        reserveChunk();
        Bucket bucket = spareBucket == null ? new Bucket() : spareBucket;
        spareBucket = bucket.nextSpare;
        bucket.nextSpare = null;
        bucket.level = level;
        bucket.slot = slot;
        bucket.start = start;
        bucket.sizeWhenBegun = 0;
        return bucket;
    }

    /** Takes back an empty bucket. */
    void recycle(Bucket bucket) {
        assert bucket.size == 0 && bucket.chunks == 0;
        bucket.nextSpare = spareBucket;
        spareBucket = bucket;
    }

    void add(Bucket bucket, T timer) {
        if (bucket.nextCell % CHUNK_CELLS == 0) {
            appendChunk(bucket);
        }
        int cell = bucket.nextCell++;
        cells[cell] = timer;
        live[cell >> CHUNK_BITS]++;
        bucket.size++;
        size++;
        access.setPosition(timer, IN_BUCKET | cell);
    }

    boolean holds(T timer, int position) {
        int cell = position - IN_BUCKET;
        return cell >= 0 && cell < cells.length && cells[cell] == timer;
    }

    /** Removes the timer at a position that {@link #holds} it, and returns its bucket. */
    Bucket remove(int position) {
        int cell = position - IN_BUCKET;
        Bucket bucket = ownerOf(cell >> CHUNK_BITS);
        vacate(bucket, cell);
        if ((bucket.chunks - 2) * (long) CHUNK_CELLS > bucket.size * (long) MAX_CELLS_PER_TIMER) {
            drainChunk(bucket, timer -> add(bucket, timer));
        }
        return bucket;
    }

    /**
     * Hands whole chunks of timers to {@code sink} until it has had {@code wanted} or the bucket is empty.
     *
     * @return how many it got: fewer than {@code wanted} plus a chunk
     */
    int drain(Bucket bucket, int wanted, Consumer<T> sink) {
        int drained = 0;
        while (drained < wanted && bucket.size > 0) {
            fetch(bucket.headChunk);
            drained += drainChunk(bucket, sink);
        }
        return drained;
    }

    void forEach(Consumer<? super T> action) {
        for (int cell = 0; cell < cells.length; cell++) {
            if (cells[cell] != null) {
                action.accept(timerAt(cell));
            }
        }
    }

    /** Gives memory back if little of it is in use. Must not be called during a {@link #drain}. */
    void trim() {
        if (usedChunks <= MAX_CHUNKS_TO_RELOCATE && owners.length > KEPT_CHUNKS && usedChunks < owners.length >> 4) {
            shrink();
        }
    }

    /** Reads a chunk's timers in a loop with nothing else to do, so that their cache misses overlap. */
    private void fetch(int chunk) {
        long sum = 0;
        for (int cell = chunk << CHUNK_BITS; cell < (chunk + 1) << CHUNK_BITS; cell++) {
            if (cells[cell] != null) {
                sum += access.deadline(timerAt(cell)) + access.position(timerAt(cell));
            }
        }
        fetched = (int) sum;
    }

    private int drainChunk(Bucket bucket, Consumer<T> sink) {
        int chunk = bucket.headChunk;
        int count = live[chunk];
        int cell = chunk << CHUNK_BITS;
        for (int left = count; left > 0; cell++) {
            if (cells[cell] != null) {
                // In this order, a timer is not lost if the sink runs out of memory.
                sink.accept(timerAt(cell));
                vacate(bucket, cell);
                left--;
            }
        }
        return count;
    }

    private void vacate(Bucket bucket, int cell) {
        cells[cell] = null;
        bucket.size--;
        size--;
        int chunk = cell >> CHUNK_BITS;
        if (--live[chunk] == 0) {
            unlinkChunk(bucket, chunk);
        }
    }

    private void appendChunk(Bucket bucket) {
        reserveChunk();
        int chunk = freeChunk;
        freeChunk = next[chunk];
        usedChunks++;
        owners[chunk] = bucket;
        link(bucket, bucket.chunks++ == 0 ? NONE : bucket.tailChunk, chunk);
        link(bucket, chunk, NONE);
        bucket.nextCell = chunk << CHUNK_BITS;
    }

    private void unlinkChunk(Bucket bucket, int chunk) {
        if (chunk == bucket.tailChunk) {
            bucket.nextCell = 0;
        }
        link(bucket, previous[chunk], next[chunk]);
        bucket.chunks--;
        owners[chunk] = null;
        next[chunk] = freeChunk;
        freeChunk = chunk;
        usedChunks--;
    }

    /** Makes two chunks neighbours; {@code NONE} stands for an end of the bucket. */
    private void link(Bucket bucket, int before, int after) {
        if (before == NONE) {
            bucket.headChunk = after;
        } else {
            next[before] = after;
        }
        if (after == NONE) {
            bucket.tailChunk = before;
        } else {
            previous[after] = before;
        }
    }

    private void reserveChunk() {
        if (freeChunk == NONE) {
            resize(owners.length + (owners.length >> 1) + 2);
        }
    }

    private void shrink() {
        int capacity = usedChunks * 2;
        int vacant = 0;
        for (int chunk = capacity; chunk < owners.length; chunk++) {
            if (owners[chunk] != null) {
                while (owners[vacant] != null) {
                    vacant++;
                }
                relocate(chunk, vacant);
            }
        }
        spareBucket = null;
        freeChunk = NONE;
        resize(capacity);
    }

    private void relocate(int from, int to) {
        Bucket bucket = ownerOf(from);
        int shift = (to - from) << CHUNK_BITS;
        for (int cell = from << CHUNK_BITS; cell < (from + 1) << CHUNK_BITS; cell++) {
            if (cells[cell] != null) {
                cells[cell + shift] = cells[cell];
                access.setPosition(timerAt(cell), IN_BUCKET | (cell + shift));
                cells[cell] = null;
            }
        }
        if (from == bucket.tailChunk) {
            bucket.nextCell += shift;
        }
        link(bucket, previous[from], to);
        link(bucket, to, next[from]);
        live[to] = live[from];
        live[from] = 0;
        owners[to] = bucket;
        owners[from] = null;
    }

    /** Needs an empty free list, and refills it. Changes nothing if memory runs out. */
    private void resize(int capacity) {
        @Nullable Object[] newCells = Arrays.copyOf(cells, capacity << CHUNK_BITS);
        @Nullable Bucket[] newOwners = Arrays.copyOf(owners, capacity);
        int[] newNext = Arrays.copyOf(next, capacity);
        int[] newPrevious = Arrays.copyOf(previous, capacity);
        live = Arrays.copyOf(live, capacity);
        cells = newCells;
        owners = newOwners;
        next = newNext;
        previous = newPrevious;
        for (int chunk = capacity - 1; chunk >= 0; chunk--) {
            if (owners[chunk] == null) {
                next[chunk] = freeChunk;
                freeChunk = chunk;
            }
        }
    }

    @SuppressWarnings("NullAway") // Callers pass a chunk in use.
    private Bucket ownerOf(int chunk) {
        return owners[chunk];
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Callers pass a cell in use.
    private T timerAt(int cell) {
        return (T) cells[cell];
    }
}
