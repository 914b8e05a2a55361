package dev.tickswap.analyzer.table;

import java.util.Locale;

/** The colours of series. The style sheet gives each a light and a dark shade. */
public enum Hue {
    BLUE,
    ORANGE,
    GREEN,
    PURPLE,
    RED,
    TEAL,
    YELLOW,
    PINK,
    GREY;

    /** For series with no colour of their own. */
    public static Hue nth(int index) {
        return values()[index % values().length];
    }

    public String css() {
        return name().toLowerCase(Locale.ROOT);
    }
}
