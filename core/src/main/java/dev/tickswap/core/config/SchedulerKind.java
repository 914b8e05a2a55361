package dev.tickswap.core.config;

/** The timer facilities. Its {@code toString} is the name in options and recordings. */
public enum SchedulerKind {
    EXECUTOR,
    TIMER,
    FORK_JOIN,
    NETTY_LOOP,
    NETTY_WHEEL,
    KAFKA,
    HTTP_CLIENT,
    QUARTZ;

    /** Whether an engine can stand behind this kind. The others are only recorded. */
    public boolean isSwappable() {
        return this == EXECUTOR || this == TIMER;
    }

    @Override
    public String toString() {
        return Values.spelling(this);
    }
}
