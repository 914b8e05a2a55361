package dev.tickswap.agent.probe;

import java.util.Locale;

/** Where a scheduler is in its life. Its {@code toString} is the name in recordings. */
public enum State {
    RUNNING,
    SHUTDOWN,
    TERMINATED,
    CANCELLED,
    DIED,
    COLLECTED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
