package dev.tickswap.core.engine;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An indexed min-heap in which only numbers move. A timer keeps one cell, which is its position, and the heap's nodes name
 * cells: to move the timer itself would cost a cache miss and the collector's barrier at every step. Each node has four
 * children, so that a step down reads one cache line, and only a tie has to look at the timers.
 *
 * <p>Deadlines in whole milliseconds tie all the time, so their keys have the sequence number in the low bits. Such a
 * deadline counts only up to the year 2248, and a tie across a multiple of 2^20 in the sequence goes the other way.
 */
final class HeapEngine<T> implements Engine<T> {
    private static final int ARITY = 4;
    private static final int MIN_CAPACITY = 8;
    /** Arrays up to this length stay after a drain, so that a queue that swings does not keep allocating. */
    private static final int KEPT_CAPACITY = 512;

    /** Shrinking rewrites every position, so it waits until that is about as quick as a move's batch. */
    private static final int MAX_TIMERS_TO_RELOCATE = 512;

    private static final int SEQUENCE_BITS = 20;

    private final TimerAccess<T> access;
    /** How many bits of a key are the sequence number's. */
    private final int shift;

    private long[] deadlines = new long[0];
    /** The cell of each node. The free cells follow the last node. */
    private int[] cellOf = new int[0];

    private int[] nodeOf = cellOf;
    private @Nullable Object[] timers = new Object[0];
    private int size;
    /** Room was reserved, or there was no memory to shrink with. */
    private boolean keepsRoom;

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
            keepsRoom = false;
        }
        int cell = cellOf[size];
        timers[cell] = timer;
        access.setPosition(timer, cell);
        siftUp(size++, cell, shift == 0 ? deadline : packed(deadline, access.sequence(timer)));
    }

    @Override
    public boolean remove(T timer) {
        if (!contains(timer)) {
            return false;
        }
        removeAt(nodeOf[access.position(timer)]);
        return true;
    }

    @Override
    public boolean contains(T timer) {
        int cell = access.position(timer);
        return cell >= 0 && cell < timers.length && timers[cell] == timer;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long earliestPossible() {
        return deadlines[0] >> shift;
    }

    @Override
    public @Nullable T peekDue(long now) {
        return size == 0 || earliestPossible() - now > 0 ? null : timerAt(0);
    }

    @Override
    public long idleTime(long now) {
        return size == 0 ? Long.MAX_VALUE : earliestPossible() - now;
    }

    @Override
    public @Nullable T peek() {
        return size == 0 ? null : timerAt(0);
    }

    @Override
    public void removeFirst() {
        removeAt(0);
    }

    @Override
    public T last() {
        return timerAt(size - 1);
    }

    @Override
    public void removeLast() {
        removeAt(size - 1);
    }

    /** Adds the timers that stay to an empty heap in the same arrays, which never overtakes the reading. */
    @Override
    public int removeIf(Predicate<? super T> test) {
        int before = size;
        int kept = 0;
        for (int index = 0; index < before; index++) {
            int cell = cellOf[index];
            if (test.test(timerIn(cell))) {
                timers[cell] = null;
            } else if (kept++ != index) {
                cellOf[index] = cellOf[kept - 1];
                siftUp(kept - 1, cell, deadlines[index]);
            }
        }
        size = kept;
        trim();
        return before - kept;
    }

    @Override
    public int copyTo(@Nullable Object[] copy, int index) {
        for (int node = 0; node < size; node++) {
            copy[index + node] = timerAt(node);
        }
        return index + size;
    }

    @Override
    public int copyCells(@Nullable Object[] copy, int index) {
        System.arraycopy(timers, 0, copy, index, timers.length);
        return index + timers.length;
    }

    @Override
    public int cells() {
        return timers.length;
    }

    @Override
    public @Nullable T cell(int index) {
        return timerIn(index);
    }

    @Override
    public void reserve(int capacity) {
        if (capacity > timers.length) {
            resize(capacity);
        }
        keepsRoom = capacity > 0;
    }

    private static long packed(long deadline, long sequence) {
        long latest = (Long.MAX_VALUE >> SEQUENCE_BITS) - 2;
        return (Math.min(deadline, latest) << SEQUENCE_BITS) | (sequence & ((1 << SEQUENCE_BITS) - 1));
    }

    private void removeAt(int index) {
        int cell = cellOf[index];
        int last = --size;
        if (index != last) {
            siftUp(sinkHole(index, deadlines[last]), cellOf[last], deadlines[last]);
        }
        cellOf[last] = cell;
        timers[cell] = null;
        trim();
    }

    private void trim() {
        if (size <= MAX_TIMERS_TO_RELOCATE
                && size < timers.length >> 4
                && timers.length > KEPT_CAPACITY
                && !keepsRoom) {
            try {
                resize(Math.max(KEPT_CAPACITY >> 1, size << 2));
            } catch (NoRoom e) {
                keepsRoom = true;
            }
        }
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
                if (gap == 0 && winsTie(cellOf[child], least)) {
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
            put(hole, cellOf[least], leastKey);
            hole = least;
        }
        return hole;
    }

    private void siftUp(int start, int cell, long deadline) {
        int hole = start;
        while (hole > 0) {
            int parent = (hole - 1) / ARITY;
            long gap = deadline - deadlines[parent];
            if (gap > 0 || (gap == 0 && !winsTie(cell, parent))) {
                break;
            }
            put(hole, cellOf[parent], deadlines[parent]);
            hole = parent;
        }
        put(hole, cell, deadline);
    }

    private boolean winsTie(int cell, int rivalNode) {
        return access.sequence(timerIn(cell)) < access.sequence(timerAt(rivalNode));
    }

    private void put(int node, int cell, long deadline) {
        deadlines[node] = deadline;
        cellOf[node] = cell;
        nodeOf[cell] = node;
    }

    /** Timers keep their cells when it grows. When it shrinks, each gets the cell with the number of its node. */
    private void resize(int capacity) {
        int keptCells = capacity < timers.length ? 0 : timers.length;
        @Nullable Object[] newTimers;
        int[] newCellOf;
        int[] newNodeOf;
        try {
            newTimers = Arrays.copyOf(timers, capacity);
            newCellOf = Arrays.copyOf(cellOf, capacity);
            newNodeOf = Arrays.copyOf(nodeOf, capacity);
            deadlines = Arrays.copyOf(deadlines, capacity);
        } catch (OutOfMemoryError e) {
            throw NoRoom.ERROR;
        }
        for (int cell = keptCells; cell < capacity; cell++) {
            newCellOf[cell] = cell;
            newNodeOf[cell] = cell;
            newTimers[cell] = null;
            if (cell < size) {
                newTimers[cell] = timerAt(cell);
                access.setPosition(timerAt(cell), cell);
            }
        }
        timers = newTimers;
        cellOf = newCellOf;
        nodeOf = newNodeOf;
    }

    private T timerAt(int node) {
        return timerIn(cellOf[node]);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Callers pass a cell in use.
    private T timerIn(int cell) {
        return (T) timers[cell];
    }
}
