package dev.tickswap.sample;

import java.util.Locale;

/** The JDK's two timer APIs. */
enum Api {
    EXECUTOR,
    TIMER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
