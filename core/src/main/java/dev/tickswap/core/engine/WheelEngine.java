package dev.tickswap.core.engine;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * A hierarchical wheel that keeps exact order and never ticks.
 *
 * A timer goes to the finest level whose ring reaches its deadline. A slot is as wide as the whole ring below it, so
 * once the cursor is at a bucket's start, all of that bucket fits lower down. Timers behind the cursor, in its own
 * tick, or beyond the top ring go to the heap, or to the Fifo in front of it.
 *
 * The cursor runs ahead of the clock when a large bucket is near, and the bucket comes down in batches. Meanwhile
 * timers due before it are in the heap and fire on time. Moving the whole bucket when it is due, as other wheels do,
 * would hold up every timer for as long as that takes.
 */
final class WheelEngine<T> extends SlottedEngine<T> {
    /** How far the slot of {@link #lastUsed} reaches. */
    private long lastUsedWidth;

    WheelEngine(TimerAccess<T> access, CascadeListener listener, Geometry geometry, TimeUnit unit, long now) {
        super(access, listener, geometry, unit, now);
    }

    @Override
    public long add(T timer) {
        long deadline = access.deadline(timer);
        if (deadline - now < levels[0].width && now - deadline < levels[0].width && fifo.offer(timer, deadline)) {
            return deadline;
        }
        Bucket recent = lastUsed;
        if (recent != null && deadline - recent.start >= 0 && deadline - recent.start < lastUsedWidth) {
            store.add(recent, timer);
            return neededAt(recent, deadline);
        }
        long ahead = deadline - levels[0].start;
        if (ahead >= levels[0].width && ahead < Level.MAX_SPAN) {
            for (int index = 0; index < levels.length; index++) {
                Level level = levels[index];
                long offset = deadline - level.start;
                if (offset < level.span) {
                    Bucket bucket = put(timer, index, offset / level.width);
                    lastUsed = bucket;
                    lastUsedWidth = Math.min(level.width, level.span - (bucket.start - level.start));
                    return neededAt(bucket, deadline);
                }
            }
        }
        near.add(timer, deadline);
        return deadline;
    }

    @Override
    void moveDown(Bucket earliest) {
        if (earliest.level > 0) {
            turnTo(earliest.start);
        }
        moveAndReport(earliest, earliest.level == 0);
    }

    /** Goes straight to the heap. Turning the cursor to a far bucket would send every nearer timer there instead. */
    @Override
    void moveForPeek(Bucket earliest) {
        moveAndReport(earliest, true);
    }

    @Override
    @Nullable
    Bucket findFirst() {
        Bucket earliest = null;
        for (Level level : levels) {
            Bucket bucket = level.first();
            if (bucket != null && (earliest == null || bucket.start - earliest.start <= 0)) {
                earliest = bucket;
            }
        }
        return earliest;
    }

    @Override
    long timeUntilWork(long now) {
        long least = Long.MAX_VALUE;
        for (Level level : levels) {
            Bucket bucket = level.first();
            if (bucket != null && !isSmallAndFinest(bucket)) {
                least = Math.min(least, workTime(bucket) - now);
            }
        }
        return least;
    }

    private void moveAndReport(Bucket bucket, boolean toHeap) {
        int level = bucket.level;
        if (level > 0) {
            listener.cascading();
        }
        int moved = moveBatch(bucket, toHeap);
        if (level > 0) {
            listener.cascaded(level, moved);
        }
    }
}
