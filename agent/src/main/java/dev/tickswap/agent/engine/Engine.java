package dev.tickswap.agent.engine;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Timers in exact order of deadline, then sequence. Not thread-safe.
 *
 * <p>Times are in any one unit, may wrap around, and are compared by their difference. The time passed in may go back.
 * A worker's loop is: {@link #pollDue}; failing that, {@link #cascade}; failing that, sleep for {@link #idleTime}.
 */
public interface Engine<T> {
    /**
     * Adds a timer, whose deadline and sequence must not change until it has left.
     *
     * @return when the engine needs a worker for this timer: at its deadline, or earlier for a cascade
     */
    long add(T timer);

    /** Removes a timer, and returns false if it is not here. */
    boolean remove(T timer);

    boolean contains(T timer);

    int size();

    /** Removes the earliest timer if it is due. Returns null if it is not, or if a {@link #cascade} must come first. */
    @Nullable
    T pollDue(long now);

    /** After {@link #cascade} has returned false: how long nothing needs doing; {@code Long.MAX_VALUE} when empty. */
    long idleTime(long now);

    /** Returns the earliest timer, due or not, once {@link #settle} has returned false. */
    @Nullable
    T peek();

    /** Visits every timer, in no particular order. The action must not change the engine. */
    void forEach(Consumer<? super T> action);

    /** Drops every timer, and leaves their positions as they are. */
    void clear();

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
