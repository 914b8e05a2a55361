package dev.tickswap.core.engine;

/** Hears of each batch of timers that a wheel moves down or scans. */
@FunctionalInterface
public interface CascadeListener {
    /** A batch begins. If it turns out to move nothing, {@link #cascaded} does not follow. */
    default void cascading() {}

    /** A batch has moved timers out of {@code level}. */
    void cascaded(int level, int moved);
}
