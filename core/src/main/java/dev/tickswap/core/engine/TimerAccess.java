package dev.tickswap.core.engine;

/** How an engine reads a timer, and where it notes the timer's place so that it needs no node of its own. */
public interface TimerAccess<T> {
    /** The position of a timer that has left. Positions in an engine are never negative. */
    int NOT_QUEUED = -1;

    long deadline(T timer);

    /** Breaks ties between equal deadlines: the lower goes first. */
    long sequence(T timer);

    /** The last position set. It may be stale or another engine's, so engines check it by identity. */
    int position(T timer);

    void setPosition(T timer, int position);

    default boolean precedes(T one, T other) {
        long gap = deadline(one) - deadline(other);
        return gap < 0 || (gap == 0 && sequence(one) < sequence(other));
    }
}
