package dev.tickswap.core.engine;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Timers in exact order of deadline, then sequence. Not thread-safe.
 *
 * <p>Times are in any one unit, may wrap around, and are compared by their difference. The time passed in may go back.
 * A worker's loop is: {@link #peekDue}; failing that, {@link #cascade}; failing that, sleep for {@link #idleTime}. A timer
 * that leaves keeps its last position, since it may be on its way to another engine.
 *
 * <p>A method that finds no memory throws {@link NoRoom} and leaves the engine whole. After any other throwable only
 * {@link #cell} can be trusted: it still shows every timer at least once, except perhaps the one being added or removed.
 */
public interface Engine<T> {
    /**
     * Adds a timer, whose deadline and sequence must not change until it has left.
     *
     * @return when the engine needs a worker for this timer: at its deadline, or earlier for a cascade
     */
    long add(T timer);

    /** Removes a timer by its position, and returns false if it is not there. */
    boolean remove(T timer);

    boolean contains(T timer);

    int size();

    /** The earliest timer. Null if there is none, or if a {@link #cascade} or {@link #settle} must come first. */
    @Nullable
    T peek();

    /** The same if that timer is due, and otherwise null. */
    @Nullable
    T peekDue(long now);

    /** Removes the timer that {@link #peek} has just given. */
    void removeFirst();

    /** The timer that is cheapest to remove. The engine must not be empty. */
    T last();

    /** Removes the timer that {@link #last} has just given. */
    void removeLast();

    /** Removes the timers that a test picks, and returns how many. It allocates nothing. */
    int removeIf(Predicate<? super T> test);

    /** A time before which no timer is due. The engine must not be empty. */
    long earliestPossible();

    /** After {@link #cascade} has returned false: how long nothing needs doing; {@code Long.MAX_VALUE} when empty. */
    long idleTime(long now);

    /** Copies every timer, in no particular order, and returns the index after the last. */
    int copyTo(@Nullable Object[] timers, int index);

    /**
     * The same at the speed of an array copy, for which {@code copy} needs room for all {@link #cells}. {@link #timerIn} reads
     * each element, and needs no lock.
     */
    default int copyCells(@Nullable Object[] copy, int index) {
        return copyTo(copy, index);
    }

    /** The timer in an element that {@link #copyCells} has given, or null. */
    static @Nullable Object timerIn(@Nullable Object cell) {
        return cell instanceof NodeEngine.Node<?> node ? node.timer : cell;
    }

    /** How many places for timers there are, used or not. */
    int cells();

    @Nullable
    T cell(int index);

    /** Makes room for this many timers, and keeps it until the next call. The engine must be empty unless that is 0. */
    void reserve(int timers);

    /** Whether adding timers in any order but their own takes a search each. */
    default boolean needsOrder() {
        return false;
    }

    /** Tells the engine the time, so that a wheel places the next timers no higher than it must. */
    default void advance(long now) {}

    /** Does one bounded batch of the moving that is due or soon will be, and returns false if there was none. */
    default boolean cascade(long now) {
        return false;
    }

    /** Does one bounded batch of the moving that {@link #peek} needs, and returns false if there was none. */
    default boolean settle() {
        return false;
    }

    /** A wheel's timers by place: its heap, then each level from the finest. May be called without the lock. */
    default int[] timersPerLevel() {
        return new int[0];
    }
}
