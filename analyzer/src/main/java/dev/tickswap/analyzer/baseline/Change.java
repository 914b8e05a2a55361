package dev.tickswap.analyzer.baseline;

import java.util.Locale;

/** How a finding compares with the baseline's, in the order of a report. */
public enum Change {
    NEW,
    WORSE,
    SAME,
    GONE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
