package dev.tickswap.analyzer.analysis.jvm;

import dev.tickswap.analyzer.analysis.Timeline;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.skew.StoppedTime;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Collects the JVM's pauses and the process's stalls. Their events overlap: a collector's pause lies within its
 * safepoint's, and to a thread that looks for stalls a pause is one too.
 */
public final class PauseTally {
    private final Window window;
    private final Timeline timeline;
    private final StoppedTime stops;
    private final List<Event.Pause> waitingPauses = new ArrayList<>();
    private final List<EvidenceEvent.Stall> waitingStalls = new ArrayList<>();
    private final List<Event.AllocationStall> waitingAllocations = new ArrayList<>();
    private Pauses pauses = Pauses.NONE;
    private Stalls stalls = Stalls.NONE;
    private long pausedNanos;
    private long longestCollectionNanos;
    private String longestCollection = "";

    public PauseTally(Window window, Timeline timeline, StoppedTime stops) {
        this.window = window;
        this.timeline = timeline;
        this.stops = stops;
    }

    public void record(Event.Pause pause) {
        waitingPauses.add(pause);
        if (!window.measures(pause.timeNanos())) {
            return;
        }
        long nanos = pause.durationNanos();
        pauses = pauses.plus(
                new Pauses(pause.collector() ? 1 : 0, pause.collector() ? nanos : 0, 0, nanos, pause.name(), 0, 0));
        if (pause.collector() && nanos > longestCollectionNanos) {
            longestCollectionNanos = nanos;
            longestCollection = pause.name();
        }
    }

    public void record(EvidenceEvent.Stall stall) {
        waitingStalls.add(stall);
    }

    public void record(Event.AllocationStall stall) {
        waitingAllocations.add(stall);
        if (window.measures(stall.timeNanos())) {
            pauses = pauses.plus(new Pauses(0, 0, 0, 0, "", 1, stall.durationNanos()));
        }
    }

    /** Puts all that was recorded into the {@link StoppedTime}. */
    public void commit() {
        waitingPauses.sort(Comparator.comparingLong(Event.Pause::timeNanos));
        long doneUpTo = Long.MIN_VALUE;
        for (Event.Pause pause : waitingPauses) {
            long end = pause.timeNanos() + pause.durationNanos();
            stops.all.forEachGap(Math.max(pause.timeNanos(), doneUpTo), end, this::newlyPaused);
            stops.all.add(pause.timeNanos(), end);
            doneUpTo = Math.max(doneUpTo, end);
        }
        waitingPauses.clear();
        stops.commit();
        commitStalls();
        waitingAllocations.forEach(stops::add);
        waitingAllocations.clear();
        stops.commit();
    }

    private void commitStalls() {
        waitingStalls.sort(Comparator.comparingLong(EvidenceEvent.Stall::timeNanos));
        long doneUpTo = Long.MIN_VALUE;
        for (EvidenceEvent.Stall stall : waitingStalls) {
            long start = Math.max(stall.timeNanos(), doneUpTo);
            long end = stall.timeNanos() + stall.durationNanos();
            long nanos = end - start - stops.all.overlap(start, end);
            stops.all.forEachGap(start, end, stops::addStall);
            stops.all.forEachGap(start, end, timeline::stalled);
            if (nanos > 0 && window.measures(start)) {
                stalls = stalls.plus(new Stalls(1, nanos, nanos, window.offsetOf(start)));
            }
            doneUpTo = Math.max(doneUpTo, end);
        }
        waitingStalls.clear();
        stops.commit();
    }

    private void newlyPaused(long fromNanos, long toNanos) {
        long from = window.isStretch() ? Math.max(fromNanos, window.startNanos()) : fromNanos;
        long to = window.isStretch() ? Math.min(toNanos, window.endNanos()) : toNanos;
        if (from < to) {
            timeline.paused(from, to);
            pausedNanos += window.measures(from) ? to - from : 0;
        }
    }

    Pauses pauses() {
        // The VM operation around a collection is always a little longer, and its name says less.
        boolean collection = longestCollectionNanos >= pauses.longestNanos() * 0.9;
        return new Pauses(
                pauses.gcCount(),
                pauses.gcNanos(),
                pausedNanos,
                pauses.longestNanos(),
                collection ? longestCollection : pauses.longestName(),
                pauses.allocationStalls(),
                pauses.longestAllocationStallNanos());
    }

    Stalls stalls() {
        return stalls;
    }
}
