package dev.tickswap.core.event;

/** What asked for a change of a scheduler's engine, policy or geometry. Its {@code toString} is the name in recordings. */
public enum ChangeCause {
    SWAP,
    AUTO_TICK,
    FALLBACK,
    UNKNOWN;

    @Override
    public String toString() {
        return Schema.spelling(this);
    }
}
