package dev.tickswap.analyzer.compare;

import java.util.Locale;

/** How a candidate stands against the baseline on one metric. Less is better for every metric. */
public enum Verdict {
    BETTER,
    WORSE,
    NO_DIFFERENCE,
    TOO_FEW_RUNS;

    /** Whether a difference was shown. */
    public boolean isSure() {
        return this == BETTER || this == WORSE;
    }

    /** The name in output and in {@code --fail-if}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
