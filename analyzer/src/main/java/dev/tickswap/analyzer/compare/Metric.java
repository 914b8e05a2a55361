package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.text.Units;

/** One figure of a run. Less is better for all of them. */
public enum Metric {
    SKEW_P50("skew.p50"),
    SKEW_P99("skew.p99"),
    SKEW_MAX("skew.max"),
    CASCADE_TOTAL("cascade.total"),
    CPU("cpu"),
    GC_PAUSE("gc.pause"),
    QUEUE_PEAK("queue.peak"),
    WAKEUPS("wakeups");

    private final String id;

    Metric(String id) {
        this.id = id;
    }

    /** The name in output and in {@code --fail-if}. */
    public String id() {
        return id;
    }

    /** Whether it is in nanoseconds, and not a count. */
    public boolean isTime() {
        return this != QUEUE_PEAK && this != WAKEUPS;
    }

    /** A figure of this metric with its unit. */
    public String format(long figure) {
        return isTime() ? Units.duration(figure) : Units.count(figure);
    }

    /** Cascades and wake-ups only explain: what they cost is already in skew and CPU time. */
    boolean decidesAdvice() {
        return this != CASCADE_TOTAL && this != WAKEUPS;
    }
}
