package dev.tickswap.agent.source.netty;

import dev.tickswap.agent.probe.PerThread;
import dev.tickswap.agent.source.library.LibraryScheduler;

/**
 * When an event loop's thread last woke. From then on, whatever is no timer is the loop's other work. Only that thread
 * writes here, and the sampler's reads may be stale. Of a transport whose waits are not woven, nothing is ever known.
 */
final class LoopWaits {
    /** A shorter wait only polled, between two batches of work. */
    private static final long SLEPT_NANOS = 200_000;

    private static final PerThread<LoopWaits> BY_THREAD = new PerThread<>();

    private boolean waiting;

    /** Whether the times below were taken in the current recording. */
    private boolean timed;

    private long waitingSinceNanos;
    private long sleptNanos;
    private long wokeNanos;
    private long wokeBeforeNanos;

    /** When it woke, or ended its last timer. */
    private long otherWorkSinceNanos;

    private LoopWaits() {}

    static LoopWaits ofThisThread() {
        LoopWaits own = BY_THREAD.get();
        if (own == null) {
            own = new LoopWaits();
            BY_THREAD.set(own);
        }
        return own;
    }

    void waitStarts() {
        waiting = true;
        timed &= LibraryScheduler.isRecording();
        if (timed) {
            waitingSinceNanos = System.nanoTime();
        }
    }

    void waitEnds() {
        boolean recording = LibraryScheduler.isRecording();
        if (recording) {
            long nowNanos = System.nanoTime();
            if (!timed || nowNanos - waitingSinceNanos >= SLEPT_NANOS) {
                wokeBeforeNanos = timed ? wokeNanos : nowNanos;
                sleptNanos = waitingSinceNanos;
                wokeNanos = nowNanos;
                otherWorkSinceNanos = nowNanos;
            }
        }
        timed = recording;
        waiting = false;
    }

    void timerEnds() {
        if (timed) {
            otherWorkSinceNanos = System.nanoTime();
        }
    }

    /**
     * How long the thread has been awake; 0 if that is not known. A wait that began when a timer was overdue was a poll,
     * however long it took.
     */
    long awakeNanos(long nowNanos, long overdueNanos) {
        if (!timed || waiting) {
            return 0;
        }
        return nowNanos - (nowNanos - sleptNanos < overdueNanos ? wokeBeforeNanos : wokeNanos);
    }

    /** How long it has been awake since its last timer. */
    long otherWorkNanos(long nowNanos) {
        return timed && !waiting ? nowNanos - otherWorkSinceNanos : 0;
    }
}
