package dev.tickswap.core.event;

/** Where a scheduler is in its life. Its {@code toString} is the name in recordings. */
public enum State {
    RUNNING,
    SHUTDOWN,
    TERMINATED,
    CANCELLED,
    DIED,
    COLLECTED,
    UNKNOWN;

    @Override
    public String toString() {
        return Schema.spelling(this);
    }
}
