package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects the JVM's pauses. Their events overlap, a collector's pause lying within its safepoint's. */
final class PauseTally {
    /** Enough for a fire that is an hour late in a JVM that pauses ten times a second. */
    private static final int INTERVALS_KEPT = 1 << 17;

    private final Window window;
    private final Timeline timeline;
    private final Intervals intervals = new Intervals();
    private final List<Event.Pause> waiting = new ArrayList<>();
    private Pauses pauses = Pauses.NONE;
    private long pausedNanos;
    private long longestCollectionNanos;
    private String longestCollection = "";

    PauseTally(Window window, Timeline timeline) {
        this.window = window;
        this.timeline = timeline;
    }

    void record(Event.Pause pause) {
        waiting.add(pause);
        if (!window.measures(pause.timeNanos())) {
            return;
        }
        long nanos = pause.durationNanos();
        pauses = pauses.plus(
                new Pauses(pause.collector() ? 1 : 0, pause.collector() ? nanos : 0, 0, nanos, pause.name()));
        if (pause.collector() && nanos > longestCollectionNanos) {
            longestCollectionNanos = nanos;
            longestCollection = pause.name();
        }
    }

    /** All the pauses recorded so far. */
    Intervals commit() {
        waiting.sort(Comparator.comparingLong(Event.Pause::timeNanos));
        long doneUpTo = Long.MIN_VALUE;
        for (Event.Pause pause : waiting) {
            long end = pause.timeNanos() + pause.durationNanos();
            intervals.forEachGap(Math.max(pause.timeNanos(), doneUpTo), end, this::newlyPaused);
            intervals.add(pause.timeNanos(), end);
            doneUpTo = Math.max(doneUpTo, end);
        }
        waiting.clear();
        intervals.trimTo(INTERVALS_KEPT);
        intervals.commit();
        return intervals;
    }

    private void newlyPaused(long fromNanos, long toNanos) {
        timeline.paused(fromNanos, toNanos);
        pausedNanos += window.measures(fromNanos) ? toNanos - fromNanos : 0;
    }

    Pauses pauses() {
        // The VM operation around a collection is always a little longer, and its name says less.
        boolean collection = longestCollectionNanos >= pauses.longestNanos() * 0.9;
        return new Pauses(
                pauses.gcCount(),
                pauses.gcNanos(),
                pausedNanos,
                pauses.longestNanos(),
                collection ? longestCollection : pauses.longestName());
    }
}
