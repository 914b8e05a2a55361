package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.core.event.Event;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The stretches of time in which one of a task's timers was overdue behind a busy worker. A stall that makes a thousand
 * timers late is one spell, so their number says how often the trouble recurs.
 */
public final class LateSpells implements Observer {
    /** A shorter wait belongs to no spell. */
    public static final long LEAST_NANOS = 50_000_000;

    /** Fires come in no order, so this many spells stay open to be joined. */
    private static final int KEPT = 256;

    /** From each spell's start to its end. */
    private final NavigableMap<Long, Long> latest = new TreeMap<>();

    private long count;
    private long totalNanos;

    /** All that was observed of a task, as one. Spells on several schedulers may have been at the same time. */
    public static LateSpells of(TaskSummary task) {
        return task.observed(LateSpells.class).stream()
                .max(Comparator.comparingLong(LateSpells::totalNanos))
                .orElseGet(LateSpells::new);
    }

    @Override
    public void see(Event.Fire fire, Causes causes, long ownRunNanos) {
        if (causes.busyWorkerNanos() < LEAST_NANOS) {
            return;
        }
        long end = fire.timeNanos();
        long start = end - causes.busyWorkerNanos();
        for (Map.Entry<Long, Long> other = latest.floorEntry(end);
                other != null && other.getValue() >= start;
                other = latest.floorEntry(end)) {
            start = Math.min(start, other.getKey());
            end = Math.max(end, other.getValue());
            count--;
            totalNanos -= other.getValue() - other.getKey();
            latest.remove(other.getKey());
        }
        latest.put(start, end);
        count++;
        totalNanos += end - start;
        if (latest.size() > KEPT) {
            latest.pollFirstEntry();
        }
    }

    public long count() {
        return count;
    }

    public long totalNanos() {
        return totalNanos;
    }

    public long meanNanos() {
        return totalNanos / Math.max(1, count);
    }
}
