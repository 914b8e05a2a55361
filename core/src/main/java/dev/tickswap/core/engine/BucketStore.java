package dev.tickswap.core.engine;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * All of a wheel's buckets share one array of cells, handed out in chunks of 16. Adding appends to a bucket's last
 * chunk, and removing clears one cell, so neither touches another timer; a linked list would miss the cache on both
 * neighbours. A chunk is recycled when its last timer leaves.
 *
 * Cancels can leave chunks nearly empty. While a bucket uses under a quarter of its cells, each removal also moves the
 * timers of its first chunk to its end, which sweeps the bucket at a constant cost per removal. Cancels in random
 * order use 3.4 cells a timer, and so need no sweep.
 */
final class BucketStore<T> {
    /** Marks a position as a cell here, not an index in the wheel's heap. */
    static final int IN_BUCKET = 1 << 30;

    static final int CHUNK_BITS = 4;
    static final int CHUNK_CELLS = 1 << CHUNK_BITS;
    private static final int MAX_CELLS_PER_TIMER = 4;
    /** This many chunks stay after a drain, so that a queue that swings does not keep allocating. */
    private static final int KEPT_CHUNKS = 64;
    /** Shrinking rewrites every position, so it waits until that is about as quick as a cascade's batch. */
    private static final int MAX_TIMERS_TO_RELOCATE = 512;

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
    /** The buckets in use, so that a scan costs the present size and not the greatest. */
    private @Nullable Bucket oldest;

    private @Nullable Bucket newest;
    /** Room was reserved, or there was no memory to shrink with. */
    private boolean keepsRoom;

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
        Bucket bucket = spareBucket;
        if (bucket == null) {
            try {
                bucket = new Bucket();
            } catch (OutOfMemoryError e) {
                throw NoRoom.ERROR;
            }
        }
        spareBucket = bucket.next;
        join(newest, bucket);
        join(bucket, null);
        bucket.level = level;
        bucket.slot = slot;
        bucket.start = start;
        bucket.sizeWhenBegun = 0;
        return bucket;
    }

    /** Takes back an empty bucket. */
    void recycle(Bucket bucket) {
        assert bucket.size == 0 && bucket.chunks == 0;
        join(bucket.previous, bucket.next);
        bucket.previous = null;
        bucket.next = spareBucket;
        spareBucket = bucket;
    }

    void add(Bucket bucket, T timer) {
        if ((bucket.nextCell & (CHUNK_CELLS - 1)) == 0) {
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
        // Or else a timeout that is cancelled before the next is set would take and free a chunk each time.
        if (cell + 1 == bucket.nextCell) {
            bucket.nextCell = cell;
        }
        vacate(bucket, cell);
        if (isSparse(bucket)) {
            sweepFirstChunk(bucket);
        }
        return bucket;
    }

    /** Clears the cells of the timers in a bucket that a test picks, and returns how many. */
    int removeIf(Bucket bucket, Predicate<? super T> test) {
        int before = bucket.size;
        for (int chunk = bucket.headChunk; chunk != NONE; ) {
            int following = next[chunk];
            int removed = 0;
            for (int cell = chunk << CHUNK_BITS, left = live[chunk]; left > 0; cell++) {
                if (cells[cell] != null) {
                    left--;
                    if (test.test(timerAt(cell))) {
                        cells[cell] = null;
                        removed++;
                    }
                }
            }
            vacated(bucket, chunk, removed);
            chunk = following;
        }
        for (int sweeps = bucket.chunks; sweeps > 0 && isSparse(bucket); sweeps--) {
            sweepFirstChunk(bucket);
        }
        return before - bucket.size;
    }

    /** The bucket that has been in use longest, from which {@link Bucket#next} leads to the others. */
    @Nullable
    Bucket oldest() {
        return oldest;
    }

    /** The first cell in use of a bucket that is not empty. */
    int firstCell(Bucket bucket) {
        int cell = bucket.headChunk << CHUNK_BITS;
        while (cells[cell] == null) {
            cell++;
        }
        return cell;
    }

    int timersInChunk(int chunk) {
        return live[chunk];
    }

    int copyTo(@Nullable Object[] copy, int start) {
        int index = start;
        for (Bucket bucket = oldest; bucket != null; bucket = bucket.next) {
            for (int chunk = bucket.headChunk; chunk != NONE; chunk = next[chunk]) {
                if (live[chunk] == CHUNK_CELLS) {
                    System.arraycopy(cells, chunk << CHUNK_BITS, copy, index, CHUNK_CELLS);
                    index += CHUNK_CELLS;
                    continue;
                }
                for (int cell = chunk << CHUNK_BITS, end = index + live[chunk]; index < end; cell++) {
                    if (cells[cell] != null) {
                        copy[index++] = cells[cell];
                    }
                }
            }
        }
        return index;
    }

    int copyCells(@Nullable Object[] copy, int start) {
        System.arraycopy(cells, 0, copy, start, cells.length);
        return start + cells.length;
    }

    int cells() {
        return cells.length;
    }

    @Nullable
    T cell(int index) {
        return timerAt(index);
    }

    void reserve(int timers) {
        int chunks = (timers + (timers >> 3)) >> CHUNK_BITS;
        if (chunks > owners.length) {
            resize(chunks);
        }
        keepsRoom = timers > 0;
    }

    /** Gives memory back if little of it is in use. It changes the positions of timers. */
    void trim() {
        if (size <= MAX_TIMERS_TO_RELOCATE
                && owners.length > KEPT_CHUNKS
                && usedChunks < owners.length >> 4
                && !keepsRoom) {
            shrink();
        }
    }

    /** Reads a chunk's timers in a loop with nothing else to do, so that their cache misses overlap. */
    void fetch(int chunk) {
        long sum = 0;
        for (int cell = chunk << CHUNK_BITS; cell < (chunk + 1) << CHUNK_BITS; cell++) {
            if (cells[cell] != null) {
                sum += access.deadline(timerAt(cell)) + access.position(timerAt(cell));
            }
        }
        fetched = (int) sum;
    }

    private static boolean isSparse(Bucket bucket) {
        return (bucket.chunks - 2) * (CHUNK_CELLS / MAX_CELLS_PER_TIMER) > bucket.size
                && bucket.level != Bucket.IN_ORDER;
    }

    /** Moves the timers of a bucket's first chunk to its end, if that needs no memory. */
    private void sweepFirstChunk(Bucket bucket) {
        int chunk = bucket.headChunk;
        for (int cell = chunk << CHUNK_BITS, left = freeChunk == NONE ? 0 : live[chunk]; left > 0; cell++) {
            if (cells[cell] != null) {
                add(bucket, timerAt(cell));
                vacate(bucket, cell);
                left--;
            }
        }
    }

    void vacate(Bucket bucket, int cell) {
        cells[cell] = null;
        vacated(bucket, cell >> CHUNK_BITS, 1);
    }

    private void vacated(Bucket bucket, int chunk, int timers) {
        bucket.size -= timers;
        size -= timers;
        live[chunk] = (byte) (live[chunk] - timers);
        if (live[chunk] == 0) {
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

    /** Makes two buckets neighbours; null stands for an end of the list. */
    private void join(@Nullable Bucket before, @Nullable Bucket after) {
        if (before == null) {
            oldest = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            newest = before;
        } else {
            after.previous = before;
        }
    }

    private void reserveChunk() {
        if (freeChunk == NONE) {
            resize(owners.length + (owners.length >> 1) + 2);
            keepsRoom = false;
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
        try {
            resize(capacity);
        } catch (NoRoom e) {
            keepsRoom = true;
            listFreeChunks();
        }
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

    private void resize(int capacity) {
        try {
            @Nullable Object[] newCells = Arrays.copyOf(cells, capacity << CHUNK_BITS);
            @Nullable Bucket[] newOwners = Arrays.copyOf(owners, capacity);
            int[] newNext = Arrays.copyOf(next, capacity);
            int[] newPrevious = Arrays.copyOf(previous, capacity);
            live = Arrays.copyOf(live, capacity);
            cells = newCells;
            owners = newOwners;
            next = newNext;
            previous = newPrevious;
        } catch (OutOfMemoryError e) {
            throw NoRoom.ERROR;
        }
        listFreeChunks();
    }

    private void listFreeChunks() {
        freeChunk = NONE;
        for (int chunk = owners.length - 1; chunk >= 0; chunk--) {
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
    T timerAt(int cell) {
        return (T) cells[cell];
    }
}
