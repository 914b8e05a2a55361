package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.core.event.Event;
import java.util.HashMap;
import java.util.Map;

/**
 * The times in which a thread could not run, whatever it had to do. Each instant is of one kind: a pause of the JVM,
 * or else a stall of the process, or else that thread's own wait for ZGC to free memory.
 */
public final class StoppedTime {
    /** Enough for a fire that is an hour late in a JVM that pauses ten times a second. */
    private static final int INTERVALS_KEPT = 1 << 17;

    private static final int KEPT_PER_THREAD = 1 << 10;
    private static final int THREADS_KEPT = 1 << 10;

    /** Pauses and stalls, which stop every thread. */
    public final Intervals all = new Intervals();

    private final Intervals stalls = new Intervals();
    private final Map<Long, Intervals> allocationStalls = new HashMap<>();

    /** Takes a part of a stall that is outside {@link #all}. */
    public void addStall(long fromNanos, long toNanos) {
        all.add(fromNanos, toNanos);
        stalls.add(fromNanos, toNanos);
    }

    public void add(Event.AllocationStall stall) {
        Intervals ofThread = allocationStalls.computeIfAbsent(stall.threadId(), unused -> new Intervals());
        all.forEachGap(stall.timeNanos(), stall.timeNanos() + stall.durationNanos(), ofThread::add);
    }

    /** Makes what was added count. */
    public void commit() {
        all.commit();
        stalls.commit();
        allocationStalls.values().forEach(Intervals::commit);
    }

    /** Call between chunks. */
    public void forgetOldest() {
        all.trimTo(INTERVALS_KEPT);
        stalls.trimTo(INTERVALS_KEPT);
        if (allocationStalls.size() > THREADS_KEPT) {
            allocationStalls.clear();
        }
        allocationStalls.values().forEach(ofThread -> ofThread.trimTo(KEPT_PER_THREAD));
    }

    /** How much of a span the thread was stopped, for any reason. */
    long overlap(long threadId, long startNanos, long endNanos) {
        // A pause that was read after the allocation stall around it is in both.
        return Math.min(
                Math.max(0, endNanos - startNanos),
                all.overlap(startNanos, endNanos) + allocationStall(threadId, startNanos, endNanos));
    }

    public long stall(long startNanos, long endNanos) {
        return stalls.overlap(startNanos, endNanos);
    }

    long allocationStall(long threadId, long startNanos, long endNanos) {
        Intervals ofThread = allocationStalls.isEmpty() ? null : allocationStalls.get(threadId);
        return ofThread == null ? 0 : ofThread.overlap(startNanos, endNanos);
    }
}
