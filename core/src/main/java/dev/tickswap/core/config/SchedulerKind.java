package dev.tickswap.core.config;

import java.util.Arrays;

/** The timer facilities. Its {@code toString} is the name in options and recordings. */
public enum SchedulerKind {
    EXECUTOR,
    TIMER,
    FORK_JOIN,
    NETTY_LOOP,
    NETTY_WHEEL,
    KAFKA,
    HTTP_CLIENT,
    QUARTZ,
    /** Only in the analyzer, for a scheduler that a recording does not describe, or whose kind is newer than it. */
    UNKNOWN;

    /** The kinds that the agent can record. */
    public static SchedulerKind[] known() {
        return Arrays.copyOf(values(), values().length - 1);
    }

    /** Whether an engine can stand behind this kind. The others are only recorded. An unknown kind counts as one. */
    public boolean isSwappable() {
        return this == EXECUTOR || this == TIMER || this == UNKNOWN;
    }

    @Override
    public String toString() {
        return Values.spelling(this);
    }
}
