package dev.tickswap.core.engine;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A binary heap of references in a given array, laid out as the JDK's two queues lay out theirs. A migration takes the
 * JDK's array over in one step, or builds one to hand back, and {@code replay} plays the JDK's queue on it.
 */
public final class BinaryHeapEngine<T> implements Engine<T> {
    private final TimerAccess<T> access;
    /** The index of the first timer: 0 in an executor's array, and 1 in a {@code Timer}'s. */
    private final int root;

    private @Nullable Object[] timers;
    private int size;

    /** Takes over an array that holds a heap of {@code size} timers. Those with a wrong position cannot be found by it. */
    public BinaryHeapEngine(TimerAccess<T> access, @Nullable Object[] timers, int root, int size) {
        this.access = access;
        this.timers = timers;
        this.root = root;
        this.size = size;
    }

    /** The heap's array, which is of the type that it began with. */
    public @Nullable Object[] array() {
        return timers;
    }

    @Override
    public long add(T timer) {
        long deadline = access.deadline(timer);
        if (root + size == timers.length) {
            grow(size + (size >> 1) + 2);
        }
        put(raise(size++, timer), timer);
        return deadline;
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
        return index >= 0 && index < size && timers[root + index] == timer;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable T peek() {
        return size == 0 ? null : timerAt(0);
    }

    @Override
    public @Nullable T peekDue(long now) {
        return idleTime(now) > 0 ? null : timerAt(0);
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
        timers[root + --size] = null;
    }

    @Override
    public int removeIf(Predicate<? super T> test) {
        int before = size;
        for (int index = size - 1; index >= 0; index--) {
            if (test.test(timerAt(index))) {
                if (index != size - 1) {
                    put(index, last());
                }
                removeLast();
            }
        }
        for (int index = size == before ? -1 : size / 2 - 1; index >= 0; index--) {
            // By swaps, so that every timer is in the array at every call.
            for (int at = index, child = earlierChild(at);
                    child >= 0 && access.precedes(timerAt(child), timerAt(at));
                    at = child, child = earlierChild(at)) {
                swap(at, child);
            }
        }
        return before - size;
    }

    @Override
    public long earliestPossible() {
        return access.deadline(timerAt(0));
    }

    @Override
    public long idleTime(long now) {
        return size == 0 ? Long.MAX_VALUE : earliestPossible() - now;
    }

    @Override
    public int copyTo(@Nullable Object[] copy, int index) {
        System.arraycopy(timers, root, copy, index, size);
        return index + size;
    }

    @Override
    public int cells() {
        return timers.length - root;
    }

    @Override
    public @Nullable T cell(int index) {
        return timerAt(index);
    }

    @Override
    public void reserve(int capacity) {
        if (capacity > cells()) {
            grow(capacity);
        }
    }

    private void removeAt(int index) {
        T filler = last();
        int last = --size;
        if (index != last) {
            int hole = index;
            for (int child = earlierChild(hole);
                    child >= 0 && access.precedes(timerAt(child), filler);
                    child = earlierChild(hole)) {
                put(hole, timerAt(child));
                hole = child;
            }
            put(hole == index ? raise(hole, filler) : hole, filler);
        }
        timers[root + last] = null;
    }

    /** Moves a hole up to where the timer belongs, and returns that index. */
    private int raise(int start, T timer) {
        int hole = start;
        while (hole > 0 && access.precedes(timer, timerAt((hole - 1) / 2))) {
            put(hole, timerAt((hole - 1) / 2));
            hole = (hole - 1) / 2;
        }
        return hole;
    }

    /** -1 for a leaf. */
    private int earlierChild(int index) {
        if (index >= size / 2) {
            return -1;
        }
        int left = 2 * index + 1;
        return left + 1 < size && access.precedes(timerAt(left + 1), timerAt(left)) ? left + 1 : left;
    }

    private void swap(int one, int other) {
        T first = timerAt(one);
        T second = timerAt(other);
        timers[root + one] = second;
        timers[root + other] = first;
        access.setPosition(second, one);
        access.setPosition(first, other);
    }

    private void put(int index, T timer) {
        timers[root + index] = timer;
        access.setPosition(timer, index);
    }

    private void grow(int capacity) {
        try {
            timers = Arrays.copyOf(timers, root + capacity);
        } catch (OutOfMemoryError e) {
            throw NoRoom.ERROR;
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Callers pass the index of a timer.
    private T timerAt(int index) {
        return (T) timers[root + index];
    }
}
