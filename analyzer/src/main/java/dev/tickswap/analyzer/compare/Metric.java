package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One figure of a run. Less is better for all of them. */
public enum Metric {
    SKEW_P50("skew.p50"),
    SKEW_P99("skew.p99"),
    SKEW_MAX("skew.max"),
    CASCADE_TOTAL("cascade.total"),
    CPU("cpu"),
    GC_PAUSE("gc.pause"),
    QUEUE_PEAK("queue.peak"),
    WAKEUPS("wakeups"),
    CALL_COST("call.cost"),
    ELAPSED("elapsed");

    private final String id;

    Metric(String id) {
        this.id = id;
    }

    /** For people: first what an engine changes most. Programs get the declared order, which only grows. */
    public static List<Metric> inReadingOrder() {
        return Stream.of(values())
                .sorted(Comparator.comparing(metric -> metric != CALL_COST))
                .toList();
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

    /** Whether it belongs to the whole process, and so to no scheduler, and can be measured without the agent. */
    public boolean ofProcess() {
        return this == CPU || this == GC_PAUSE || this == ELAPSED;
    }

    /** Cascades and wake-ups only explain: what they cost is already in skew and CPU time. */
    boolean decidesAdvice() {
        return this != CASCADE_TOTAL && this != WAKEUPS;
    }
}
