package dev.tickswap.core.config;

import java.util.Locale;

/** Keys and values as users type them, and as messages show them. */
final class Values {
    private static final int MAX_QUOTED_LENGTH = 80;

    private Values() {}

    static String spelling(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Drops the spaces and quotes around a key or a value, no-break spaces too. */
    static String trimmed(String text) {
        String bare = text.replace('\u00a0', ' ').strip();
        return isQuoted(bare) ? bare.substring(1, bare.length() - 1).strip() : bare;
    }

    static boolean isQuoted(String text) {
        String bare = text.replace('\u00a0', ' ').strip();
        return bare.length() > 1
                && (bare.startsWith("\"") || bare.startsWith("'"))
                && bare.endsWith(bare.substring(0, 1));
    }

    static String abbreviated(String text) {
        return text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
    }

    static String quoted(String text) {
        return "\"" + abbreviated(text) + "\"";
    }
}
