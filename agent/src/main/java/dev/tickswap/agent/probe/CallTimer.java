package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.core.event.Event;
import java.util.concurrent.ThreadLocalRandom;

/*
 * Times a random sample of one scheduler's schedule and cancel calls, while a recording runs.
 *
 * Each call is taken with a chance of one in "weight", and its event carries that weight, so sums stay unbiased while
 * the weight follows the call rate. Woven code has no local for the start time. It waits in a cell that is picked by the
 * thread's id; a thread-local would stay on every thread of the application. If two timed calls at once share a cell, the
 * first goes untimed.
 */
public final class CallTimer {
    /** The weight doubles after this many samples, unless they took longer than the window. */
    private static final int SAMPLES_PER_WINDOW = 64;

    private static final long WINDOW_NANOS = 100_000_000;
    private static final int MAX_WEIGHT = 1 << 20;

    private static final int CELLS = 256;
    private static final long[] THREAD_IDS = new long[CELLS];
    private static final long[] START_NANOS = new long[CELLS];
    private static final int[] WEIGHTS = new int[CELLS];

    private final SchedulerProbe probe;
    private int weight = 1;
    private int samples;
    private long windowStartNanos;

    CallTimer(SchedulerProbe probe) {
        this.probe = probe;
    }

    /** A call begins. Call it only while recording. */
    public void begin() {
        long self = Fields.threadId();
        int cell = (int) self & (CELLS - 1);
        int chance = weight;
        int standsFor = (ThreadLocalRandom.current().nextInt() & (chance - 1)) == 0
                ? chance * probe.sampling().pickCall()
                : 0;
        if (standsFor > 0) {
            THREAD_IDS[cell] = self;
            WEIGHTS[cell] = standsFor;
            START_NANOS[cell] = System.nanoTime();
        } else if (THREAD_IDS[cell] == self) {
            // Left by a call that threw.
            THREAD_IDS[cell] = 0;
        }
    }

    /** The call has ended. Call it only while recording. */
    public void end(Event.Call call) {
        int cell = timedCell();
        if (cell >= 0) {
            long now = System.nanoTime();
            long costNanos = now - START_NANOS[cell];
            int standsFor = WEIGHTS[cell];
            if (timedCell() == cell) {
                THREAD_IDS[cell] = 0;
                EventSinks.current().called(probe, call, costNanos, standsFor);
                fitWeight(now);
            }
        }
    }

    /** Stops the clock of the calling thread's call, if it is timed, or starts it again: it leaves out our own event. */
    static void pauseOrResume() {
        int cell = timedCell();
        if (cell >= 0) {
            START_NANOS[cell] = System.nanoTime() - START_NANOS[cell];
        }
    }

    /** Drops the calling thread's timing, as its clock may have been left stopped. */
    static void abandon() {
        int cell = timedCell();
        if (cell >= 0) {
            THREAD_IDS[cell] = 0;
        }
    }

    /** Lowers the weight if calls have become so rare that few are taken. Call it now and then. */
    public void relax(long nowNanos) {
        if (nowNanos - windowStartNanos > 4 * WINDOW_NANOS) {
            weight = Math.max(1, weight / (samples < 4 ? 64 : 2));
            samples = 0;
            windowStartNanos = nowNanos;
        }
    }

    private static int timedCell() {
        long self = Fields.threadId();
        int cell = (int) self & (CELLS - 1);
        return THREAD_IDS[cell] == self ? cell : -1;
    }

    private void fitWeight(long nowNanos) {
        if (++samples >= SAMPLES_PER_WINDOW) {
            if (nowNanos - windowStartNanos < WINDOW_NANOS) {
                weight = Math.min(weight * 2, MAX_WEIGHT);
            }
            samples = 0;
            windowStartNanos = nowNanos;
        }
    }
}
