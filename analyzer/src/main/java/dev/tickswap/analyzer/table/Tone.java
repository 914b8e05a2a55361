package dev.tickswap.analyzer.table;

import java.util.Locale;

/** How a reader should take something. It adds colour to words that already say so. */
public enum Tone {
    PLAIN,
    GOOD,
    INFO,
    WARNING,
    BAD;

    public String css() {
        return name().toLowerCase(Locale.ROOT);
    }
}
