package dev.tickswap.agent.engine;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An indexed min-heap. Deadlines sit in their own array and each node has four children, so that a step down reads one
 * cache line and no timer: only a tie has to look at the timers themselves.
 *
 * <p>Deadlines in whole milliseconds tie all the time, so their keys have the sequence number in the low bits. Such a
 * deadline counts only up to the year 2248, and a tie across a multiple of 2^20 in the sequence goes the other way.
 */
final class HeapEngine<T> implements Engine<T> {
    private static final int ARITY = 4;
    private static final int MIN_CAPACITY = 8;
    /** Arrays up to this length stay after a drain, so that a queue that swings does not keep allocating. */
    private static final int KEPT_CAPACITY = 512;

    private static final int SEQUENCE_BITS = 20;

    private final TimerAccess<T> access;
    /** How many bits of a key are the sequence number's. */
    private final int shift;

    private long[] deadlines = new long[0];
    private @Nullable Object[] timers = new Object[0];
    private int size;

    HeapEngine(TimerAccess<T> access, TimeUnit unit) {
        this.access = access;
        this.shift = unit == TimeUnit.MILLISECONDS ? SEQUENCE_BITS : 0;
    }

    @Override
    public long add(T timer) {
        long deadline = access.deadline(timer);
        add(timer, deadline);
        return deadline;
    }

    void add(T timer, long deadline) {
        if (size == timers.length) {
            resize(Math.max(MIN_CAPACITY, size + (size >> 1)));
        }
        siftUp(size++, timer, shift == 0 ? deadline : packed(deadline, access.sequence(timer)));
    }

    @Override
    public boolean remove(T timer) {
        if (!contains(timer)) {
            return false;
        }
        removeAt(access.position(timer));
        return true;
    }

    @Override
    public boolean contains(T timer) {
        int index = access.position(timer);
        return index >= 0 && index < size && timers[index] == timer;
    }

    @Override
    public int size() {
        return size;
    }

    /** The earliest deadline of a heap that is not empty. */
    long firstDeadline() {
        return deadlines[0] >> shift;
    }

    @Override
    public @Nullable T pollDue(long now) {
        return size == 0 || firstDeadline() - now > 0 ? null : removeAt(0);
    }

    @Override
    public long idleTime(long now) {
        return size == 0 ? Long.MAX_VALUE : firstDeadline() - now;
    }

    @Override
    public @Nullable T peek() {
        return size == 0 ? null : timerAt(0);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        for (int index = 0; index < size; index++) {
            action.accept(timerAt(index));
        }
    }

    @Override
    public void clear() {
        size = 0;
        deadlines = new long[0];
        timers = new Object[0];
    }

    private static long packed(long deadline, long sequence) {
        long latest = (Long.MAX_VALUE >> SEQUENCE_BITS) - 2;
        return (Math.min(deadline, latest) << SEQUENCE_BITS) | (sequence & ((1 << SEQUENCE_BITS) - 1));
    }

    private T removeAt(int index) {
        T removed = timerAt(index);
        int last = --size;
        T filler = timerAt(last);
        timers[last] = null;
        if (index != last) {
            siftUp(sinkHole(index, deadlines[last]), filler, deadlines[last]);
        }
        access.setPosition(removed, TimerAccess.NOT_QUEUED);
        if (size < timers.length >> 4 && timers.length > KEPT_CAPACITY) {
            resize(timers.length >> 2);
        }
        return removed;
    }

    /** Moves a hole down past every timer that is not later than {@code deadline}, and returns where it ends. */
    private int sinkHole(int start, long deadline) {
        long[] keys = deadlines;
        int lastParent = (size - 2) >> 2;
        int hole = start;
        while (hole <= lastParent) {
            int least = hole * ARITY + 1;
            int end = Math.min(least + ARITY, size);
            long leastKey = keys[least];
            for (int child = least + 1; child < end; child++) {
                long gap = keys[child] - leastKey;
                if (gap == 0 && winsTie(timerAt(child), least)) {
                    least = child;
                }
                // Which child is least is a coin toss, so a branch here would mispredict half the time.
                long earlier = gap >> 63;
                least += (child - least) & (int) earlier;
                leastKey += gap & earlier;
            }
            if (leastKey - deadline > 0) {
                break;
            }
            put(hole, timerAt(least), leastKey);
            hole = least;
        }
        return hole;
    }

    private void siftUp(int start, T timer, long deadline) {
        int hole = start;
        while (hole > 0) {
            int parent = (hole - 1) / ARITY;
            long gap = deadline - deadlines[parent];
            if (gap > 0 || (gap == 0 && !winsTie(timer, parent))) {
                break;
            }
            put(hole, timerAt(parent), deadlines[parent]);
            hole = parent;
        }
        put(hole, timer, deadline);
    }

    private boolean winsTie(T timer, int rivalIndex) {
        return access.sequence(timer) < access.sequence(timerAt(rivalIndex));
    }

    private void put(int index, T timer, long deadline) {
        deadlines[index] = deadline;
        timers[index] = timer;
        access.setPosition(timer, index);
    }

    /** Changes nothing if memory runs out. */
    private void resize(int capacity) {
        long[] resized = Arrays.copyOf(deadlines, capacity);
        timers = Arrays.copyOf(timers, capacity);
        deadlines = resized;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Callers pass the index of a timer.
    private T timerAt(int index) {
        return (T) timers[index];
    }
}
