package dev.tickswap.core.engine;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** One ring of slots, which turns so that its current slot holds the wheel's cursor. */
final class Level {
    /** Longer offsets stay out of the slots, so that no sum of times here can overflow. */
    static final long MAX_SPAN = 1L << 60;

    private static final @Nullable Bucket[] UNUSED = new Bucket[0];
    private static final long[] NO_BITS = new long[0];

    final long width;
    final long span;
    /** When the current slot begins. */
    long start;

    private final int slots;
    private int current;
    private @Nullable Bucket[] buckets = UNUSED;
    /** One bit for each slot that has a bucket. */
    private long[] occupied = NO_BITS;

    private int occupiedSlots;
    /** The ring while it is empty: an idle scheduler gives it to the collector, and a busy one finds it again. */
    private @Nullable WeakReference<@Nullable Bucket[]> spare;

    Level(long width, int slots, long start) {
        this.width = width;
        this.span = width > MAX_SPAN / slots ? MAX_SPAN : width * slots;
        this.slots = slots;
        this.start = start;
    }

    /** Turns forward until the current slot holds {@code time}. */
    void turnTo(long time) {
        long steps = (time - start) / width;
        start += steps * width;
        current = slotAfter(steps);
    }

    int slotAfter(long steps) {
        long slot = current + steps;
        if (slot >= slots) {
            slot = slot < 2L * slots ? slot - slots : slot % slots;
        }
        return (int) slot;
    }

    /** The bucket in a slot, if there is one. Allocates the ring on first use. */
    @Nullable
    Bucket bucketAt(int slot) {
        if (buckets.length == 0) {
            takeRing();
        }
        return buckets[slot];
    }

    /** Fills an empty slot that {@link #bucketAt} has been asked for. */
    void fill(int slot, Bucket bucket) {
        buckets[slot] = bucket;
        occupied[slot >> 6] |= 1L << slot;
        occupiedSlots++;
    }

    void empty(int slot) {
        buckets[slot] = null;
        occupied[slot >> 6] &= ~(1L << slot);
        if (--occupiedSlots == 0) {
            buckets = UNUSED;
        }
    }

    /** How many timers it has. May be called without the lock. */
    int timers() {
        int timers = 0;
        for (Bucket bucket : buckets) {
            timers += bucket == null ? 0 : bucket.size;
        }
        return timers;
    }

    /** The first bucket round the ring from the current slot. */
    @Nullable
    Bucket first() {
        return firstFrom(current);
    }

    /** The next bucket round the ring, which is the same one if it is alone. */
    @Nullable
    Bucket after(Bucket bucket) {
        return firstFrom(bucket.slot + 1 == slots ? 0 : bucket.slot + 1);
    }

    private void takeRing() {
        @Nullable Bucket[] ring = spare == null ? null : spare.get();
        if (ring == null) {
            try {
                occupied = new long[(slots + 63) >> 6];
                ring = new Bucket[slots];
                spare = new WeakReference<>(ring);
            } catch (OutOfMemoryError e) {
                throw NoRoom.ERROR;
            }
        }
        buckets = ring;
    }

    private @Nullable Bucket firstFrom(int from) {
        if (occupiedSlots == 0) {
            return null;
        }
        int word = from >> 6;
        long bits = occupied[word] & (-1L << from);
        while (bits == 0) {
            word = word + 1 == occupied.length ? 0 : word + 1;
            bits = occupied[word];
        }
        return buckets[(word << 6) + Long.numberOfTrailingZeros(bits)];
    }
}
