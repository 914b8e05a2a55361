package dev.tickswap.analyzer.metrics;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures under one {@code scheduler} label, which all schedulers of that name share. */
final class Series {
    final Map<String, Task> tasks = new LinkedHashMap<>();
    /** The latest statistics of those that run, and of Timers that died. */
    final List<Event.Stats> present = new ArrayList<>();

    /** For each {@code task} label, the deaths on the schedulers that are present. */
    final Map<String, Long> dead = new HashMap<>();

    Totals totals = Totals.ZERO;
    long cascadeNanos;
    long periodicDeaths;

    /** The figures under one {@code task} label. */
    record Task(Buckets skew, Buckets run) {}
}
