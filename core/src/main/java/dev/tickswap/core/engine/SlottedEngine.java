package dev.tickswap.core.engine;

import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * What both wheels share. Far timers sit unsorted in buckets, and a heap gives the near ones their exact order. The
 * heap may hold any timer at all; its first is the engine's first whenever it is earlier than every bucket's start.
 * So a wheel never has to be right about the time: a wrong guess costs moves, never order.
 */
abstract class SlottedEngine<T> implements Engine<T> {
    /** Timers moved per batch: some microseconds of holding the lock. */
    static final int BATCH = 256;

    /** Several times what moving a timer costs, cache misses included. */
    private static final long LEAD_NANOS_PER_TIMER = 1_000;

    final TimerAccess<T> access;
    final CascadeListener listener;
    final HeapEngine<T> near;
    final Level[] levels;
    final BucketStore<T> store;
    final Fifo<T> fifo;

    /** The time that it was last told. */
    long now;

    /** The bucket of the last add, unless the cursor has moved or the bucket has emptied. Equal delays mostly share it. */
    @Nullable
    Bucket lastUsed;

    /** Turns nanoseconds into about as much of the engine's unit, without a division. */
    private final int unitShift;
    /** The bucket with the earliest start, or null if that is not known. */
    private @Nullable Bucket first;

    SlottedEngine(TimerAccess<T> access, CascadeListener listener, Geometry geometry, TimeUnit unit, long now) {
        this.access = access;
        this.listener = listener;
        this.near = new HeapEngine<>(access, unit);
        this.store = new BucketStore<>(access);
        this.fifo = new Fifo<>(access, near, store);
        this.now = now;
        long nanosPerUnit = unit.toNanos(1);
        this.unitShift = Long.SIZE - Long.numberOfLeadingZeros(nanosPerUnit - 1);
        this.levels = new Level[geometry.slots().size()];
        long width = Math.max(1, geometry.tickNanos() / nanosPerUnit);
        for (int index = 0; index < levels.length; index++) {
            levels[index] = new Level(width, geometry.slots().get(index), now);
            width = levels[index].span;
        }
    }

    /** Searches for the bucket with the earliest start. */
    abstract @Nullable Bucket findFirst();

    /** How long until a bucket should start to move. A small one that only feeds the heap may be left out. */
    abstract long timeUntilWork(long now);

    /** Moves one batch of the earliest bucket towards the heap. */
    abstract void moveDown(Bucket earliest);

    /** The same, for a bucket whose time may be far off. */
    void moveForPeek(Bucket earliest) {
        moveDown(earliest);
    }

    @Override
    public final boolean cascade(long now) {
        advance(now);
        Bucket earliest = first();
        // A small bucket that is next goes to the heap at once, so that the worker can sleep to an exact deadline.
        if (earliest == null || (timeUntilWork(now) > 0 && (!isSmallAndFinest(earliest) || heapLeads()))) {
            return false;
        }
        earliest.sizeWhenBegun = Math.max(earliest.sizeWhenBegun, earliest.size);
        moveDown(earliest);
        return true;
    }

    @Override
    public final boolean settle() {
        Bucket earliest = first();
        if (earliest == null || heapLeads()) {
            return false;
        }
        moveForPeek(earliest);
        return true;
    }

    @Override
    public final boolean remove(T timer) {
        int position = access.position(timer);
        if (position < BucketStore.IN_BUCKET) {
            boolean removed = near.remove(timer);
            fifo.feedHeap();
            return removed;
        }
        if (!store.holds(timer, position)) {
            return false;
        }
        recycleIfEmpty(store.remove(position));
        store.trim();
        return true;
    }

    @Override
    public final boolean contains(T timer) {
        int position = access.position(timer);
        return position < BucketStore.IN_BUCKET ? near.contains(timer) : store.holds(timer, position);
    }

    @Override
    public final int size() {
        return near.size() + store.size();
    }

    @Override
    public final @Nullable T peekDue(long now) {
        return heapLeads() ? near.peekDue(now) : null;
    }

    @Override
    public final @Nullable T peek() {
        return heapLeads() ? near.peek() : null;
    }

    @Override
    public final void removeFirst() {
        near.removeFirst();
        fifo.feedHeap();
    }

    @Override
    public final T last() {
        Bucket bucket = store.oldest();
        return bucket == null ? near.last() : store.timerAt(store.firstCell(bucket));
    }

    @Override
    public final void removeLast() {
        Bucket bucket = store.oldest();
        if (bucket == null) {
            near.removeLast();
        } else {
            store.vacate(bucket, store.firstCell(bucket));
            recycleIfEmpty(bucket);
        }
    }

    @Override
    public final int removeIf(Predicate<? super T> test) {
        int removed = near.size() == 0 ? 0 : near.removeIf(test);
        for (Bucket bucket = store.oldest(); bucket != null; ) {
            Bucket following = bucket.next;
            removed += store.removeIf(bucket, test);
            recycleIfEmpty(bucket);
            bucket = following;
        }
        fifo.feedHeap();
        store.trim();
        return removed;
    }

    @Override
    public final long earliestPossible() {
        Bucket earliest = first();
        return earliest == null || heapLeads() ? near.earliestPossible() : earliest.start;
    }

    @Override
    public final long idleTime(long now) {
        return Math.min(near.idleTime(now), timeUntilWork(now));
    }

    @Override
    public final int copyTo(@Nullable Object[] timers, int index) {
        return store.copyTo(timers, near.copyTo(timers, index));
    }

    @Override
    public final int copyCells(@Nullable Object[] copy, int index) {
        return store.copyCells(copy, near.copyCells(copy, index));
    }

    @Override
    public final int cells() {
        return near.cells() + store.cells();
    }

    @Override
    public final @Nullable T cell(int index) {
        return index < near.cells() ? near.cell(index) : store.cell(index - near.cells());
    }

    @Override
    public final void reserve(int timers) {
        store.reserve(timers);
    }

    @Override
    public final void advance(long now) {
        this.now = now;
        long gap = now - levels[0].start;
        if (gap >= 0 && gap < levels[0].width) {
            return;
        }
        Bucket earliest = first();
        if (earliest == null && (gap < 0 || gap > Level.MAX_SPAN)) {
            // With no bucket to keep in place the levels can start afresh, as they must after the clock went back.
            for (Level level : levels) {
                level.start = now;
            }
        } else {
            turnTo(earliest != null && earliest.start - now < 0 ? earliest.start : now);
        }
    }

    @Override
    public int[] timersPerLevel() {
        int[] counts = new int[levels.length + 1];
        counts[0] = near.size() + fifo.size();
        for (int index = 0; index < levels.length; index++) {
            counts[index + 1] = levels[index].timers();
        }
        return counts;
    }

    /** Moves the cursor forward, never past a bucket's start. */
    final void turnTo(long time) {
        if (time - levels[0].start >= levels[0].width) {
            lastUsed = null;
            for (Level level : levels) {
                level.turnTo(time);
            }
        }
    }

    final @Nullable Bucket first() {
        if (first == null && store.size() > fifo.size()) {
            first = findFirst();
        }
        return first;
    }

    /** Whether the heap's first timer, if any, is the engine's first. */
    final boolean heapLeads() {
        Bucket earliest = first();
        if (earliest == null) {
            return true;
        }
        if (near.size() == 0) {
            return false;
        }
        long gap = near.earliestPossible() - earliest.start;
        // A delay of 292 years, measured from a start that has passed, overflows to a huge negative gap.
        return gap < 0 && gap > Long.MIN_VALUE / 2;
    }

    /** Puts a timer in the slot that is {@code steps} after a level's current one. */
    final Bucket put(T timer, int levelIndex, long steps) {
        Level level = levels[levelIndex];
        int slot = level.slotAfter(steps);
        long start = level.start + steps * level.width;
        Bucket bucket = level.bucketAt(slot);
        if (bucket == null) {
            bucket = store.newBucket(levelIndex, slot, start);
            level.fill(slot, bucket);
            started(bucket);
        } else if (start - bucket.start < 0) {
            bucket.start = start;
            started(bucket);
        }
        store.add(bucket, timer);
        return bucket;
    }

    private void recycleIfEmpty(Bucket bucket) {
        if (bucket.size == 0) {
            if (bucket.level == Bucket.IN_ORDER) {
                fifo.emptied();
            } else {
                emptied(bucket);
            }
            if (bucket == first) {
                first = null;
            }
            if (bucket == lastUsed) {
                lastUsed = null;
            }
            store.recycle(bucket);
        }
    }

    /**
     * Moves whole chunks of a bucket's timers to the heap or to where they now belong, until a batch has gone or the bucket
     * is empty. Returns how many: fewer than a batch and a chunk.
     */
    final int moveBatch(Bucket bucket, boolean toHeap) {
        int moved = 0;
        try {
            while (moved < BATCH && bucket.size > 0) {
                int chunk = bucket.headChunk;
                store.fetch(chunk);
                for (int cell = chunk << BucketStore.CHUNK_BITS, end = moved + store.timersInChunk(chunk);
                        moved < end;
                        cell++) {
                    T timer = store.cell(cell);
                    if (timer != null) {
                        // In this order the timer is always somewhere.
                        long unused = toHeap ? near.add(timer) : add(timer);
                        store.vacate(bucket, cell);
                        moved++;
                    }
                }
            }
        } catch (NoRoom e) {
            recycleIfEmpty(bucket);
            throw e;
        }
        recycleIfEmpty(bucket);
        store.trim();
        return moved;
    }

    void emptied(Bucket bucket) {
        levels[bucket.level].empty(bucket.slot);
    }

    /** Whether a bucket is worth no wake-up of its own, as one batch takes all of it into the heap. */
    static boolean isSmallAndFinest(Bucket bucket) {
        return bucket.level == 0 && bucket.size < BATCH;
    }

    /** What {@link #add} returns for a timer that has just joined a bucket. Its plan changes only as its size doubles. */
    final long neededAt(Bucket bucket, long deadline) {
        return Integer.bitCount(bucket.size) > 1 || isSmallAndFinest(bucket) ? deadline : workTime(bucket);
    }

    /**
     * When a bucket must begin to move to be done by its start. The lead grows in doublings, since each change wakes
     * the worker to plan again.
     */
    final long workTime(Bucket bucket) {
        long lead = Integer.highestOneBit(Math.max(bucket.size, bucket.sizeWhenBegun)) * LEAD_NANOS_PER_TIMER;
        return bucket.start - levels[0].width - (lead >> unitShift);
    }

    private void started(Bucket bucket) {
        if (first != null) {
            long gap = bucket.start - first.start;
            if (gap < 0 || (gap == 0 && bucket.level > first.level)) {
                first = bucket;
            }
        }
    }
}
