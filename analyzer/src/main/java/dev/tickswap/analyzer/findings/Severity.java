package dev.tickswap.analyzer.findings;

import java.util.Locale;

/** How much a finding matters, least first. A healthy run has nothing above {@link #INFO}. */
public enum Severity {
    INFO,
    WARNING,
    CRITICAL;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
