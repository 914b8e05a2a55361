package dev.tickswap.agent.config;

/** The two JDK schedulers. */
public enum Api {
    EXECUTOR,
    TIMER;

    @Override
    public String toString() {
        return Values.spelling(this);
    }
}
