package dev.tickswap.core.engine;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * One ring, in which a slot holds the timers of every round. A bucket's start is the tick of its earliest round, so
 * turns in which nothing is due cost nothing. When that tick comes the bucket leaves its slot and is scanned in batches:
 * this round's timers go to the heap, and the others back to the slot.
 */
final class HashedWheelEngine<T> extends SlottedEngine<T> {
    private final Level ring = levels[0];
    private @Nullable Bucket scanning;
    /** The tick last scanned. Its timers go to the heap, or each newcomer would cost another scan. */
    private long scannedTick;

    HashedWheelEngine(TimerAccess<T> access, CascadeListener listener, Geometry geometry, TimeUnit unit, long now) {
        super(access, listener, geometry, unit, now);
        scannedTick = now;
    }

    @Override
    public long add(T timer) {
        long deadline = access.deadline(timer);
        long offset = deadline - ring.start;
        long intoScanned = deadline - scannedTick;
        if (offset < ring.width || offset >= Level.MAX_SPAN || (intoScanned >= 0 && intoScanned < ring.width)) {
            near.add(timer, deadline);
            return deadline;
        }
        Bucket bucket = put(timer, 0, offset / ring.width);
        return isSmallAndFinest(bucket) ? deadline : workTime(bucket);
    }

    /** The bucket that is being scanned has left the ring. */
    @Override
    public int[] timersPerLevel() {
        return new int[] {near.size(), store.size()};
    }

    @Override
    @Nullable
    Bucket findFirst() {
        Bucket earliest = scanning;
        Bucket origin = ring.first();
        Bucket bucket = origin;
        while (bucket != null) {
            if (earliest == null || bucket.start - earliest.start < 0) {
                earliest = bucket;
            }
            if (bucket.start - ring.start < ring.span) {
                // It has a timer in this turn, so no later slot has an earlier one.
                break;
            }
            Bucket following = ring.after(bucket);
            bucket = following == origin ? null : following;
        }
        return earliest;
    }

    @Override
    long timeUntilWork(long now) {
        Bucket bucket = first();
        return bucket == null || isSmallAndFinest(bucket) ? Long.MAX_VALUE : workTime(bucket) - now;
    }

    @Override
    void emptied(Bucket bucket) {
        if (bucket == scanning) {
            scanning = null;
        } else {
            super.emptied(bucket);
        }
    }

    /** Goes on with the scan in progress, or else begins one of {@code earliest}. */
    @Override
    void moveDown(Bucket earliest) {
        if (scanning == null) {
            scanning = earliest;
            scannedTick = earliest.start;
            ring.empty(earliest.slot);
        }
        Bucket bucket = scanning;
        listener.cascading();
        int heapBefore = near.size();
        int scanned = moveBatch(bucket, false);
        int notYetDue = scanned - (near.size() - heapBefore);
        if (notYetDue > 0) {
            listener.cascaded(0, notYetDue);
        }
    }
}
