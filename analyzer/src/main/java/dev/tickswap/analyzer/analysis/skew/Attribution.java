package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.core.event.Event;

/**
 * Splits a fire's skew among its causes. The skew is a stretch of time, and each instant of it goes to one cause.
 *
 * <pre>
 * deadline                                                                   start of the run
 *    | clock step |         |      worker busy      |   free for   | hand-off |
 *    |   tick   |
 * </pre>
 *
 * Pauses, stalls and cascades can lie anywhere in it. {@link Cause} gives the order of precedence.
 */
public final class Attribution {
    private Attribution() {}

    /** {@code cascades} are those of the fire's scheduler, with the pauses and stalls already taken out. */
    public static Causes split(Event.Fire fire, StoppedTime stops, Intervals cascades) {
        long thread = fire.threadId();
        long runStart = fire.timeNanos();
        long deadline = runStart - Math.max(0, fire.skewNanos());
        long start = clamp(deadline + fire.clockStepNanos(), deadline, runStart);
        long end = clamp(runStart - fire.handOffNanos(), start, runStart);
        long busyEnd = clamp(end - fire.freeForNanos(), start, end);
        long busyStart = clamp(busyEnd - fire.busyNanos(), start, busyEnd);
        long tickEnd = clamp(deadline + fire.tickDelayNanos(), start, end);

        long stoppedInHandOff = end == runStart ? 0 : stops.overlap(thread, end, runStart);
        long stopped = stops.overlap(thread, start, end);
        long busy = Math.min(
                end - start - stopped,
                busyEnd - busyStart - (stopped == 0 ? 0 : stops.overlap(thread, busyStart, busyEnd)));
        // Only the longest run is known to have been unbroken. Between the others, the worker moves timers.
        long betweenRuns =
                Math.min(busy - Math.min(busy, fire.blockedForNanos()), cascades.overlap(busyStart, busyEnd));
        long free = end - start - stopped - busy;
        // A pause that was read after the cascade that it overlaps is still in it, hence the limits.
        long cascade = Math.min(free, cascades.overlap(start, busyStart) + cascades.overlap(busyEnd, end));
        long tick = Math.min(
                free - cascade,
                unexplained(thread, start, Math.min(tickEnd, busyStart), stops, cascades)
                        + unexplained(thread, busyEnd, tickEnd, stops, cascades));

        long allStopped = stopped + stoppedInHandOff;
        long stall = allStopped == 0 ? 0 : Math.min(allStopped, stops.stall(start, runStart));
        long pause = allStopped - stall;
        return new Causes(
                start - deadline,
                pause,
                stall,
                busy - betweenRuns,
                cascade + betweenRuns,
                tick,
                runStart - end - stoppedInHandOff,
                free - cascade - tick,
                pause == 0 ? 0 : Math.min(pause, stops.allocationStall(thread, start, runStart)));
    }

    private static long unexplained(long thread, long start, long end, StoppedTime stops, Intervals cascades) {
        return end <= start
                ? 0
                : Math.max(0, end - start - stops.overlap(thread, start, end) - cascades.overlap(start, end));
    }

    private static long clamp(long value, long least, long most) {
        return Math.max(least, Math.min(value, most));
    }
}
