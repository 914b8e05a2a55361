package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;

/**
 * Splits a fire's skew among its causes. The skew is a stretch of time, and each instant of it goes to one cause.
 *
 * <pre>
 * deadline                                                        start of the run
 *    | clock step |         |      worker busy      |   free for   |
 *    |   tick   |
 * </pre>
 *
 * Pauses and cascades can lie anywhere in it. {@link Cause} gives the order of precedence.
 */
final class Attribution {
    private Attribution() {}

    /** {@code cascades} are those of the fire's scheduler, with the pauses already taken out. */
    static Causes split(Event.Fire fire, Intervals pauses, Intervals cascades) {
        long end = fire.timeNanos();
        long deadline = end - Math.max(0, fire.skewNanos());
        long start = clamp(deadline + fire.clockStepNanos(), deadline, end);
        long busyEnd = clamp(end - fire.freeForNanos(), start, end);
        long busyStart = clamp(busyEnd - fire.busyNanos(), start, busyEnd);
        long tickEnd = clamp(deadline + fire.tickDelayNanos(), start, end);

        long pause = pauses.overlap(start, end);
        long busy = busyEnd - busyStart - (pause == 0 ? 0 : pauses.overlap(busyStart, busyEnd));
        // Only the longest run is known to have been unbroken. Between the others, the worker moves timers.
        long betweenRuns =
                Math.min(busy - Math.min(busy, fire.blockedForNanos()), cascades.overlap(busyStart, busyEnd));
        long free = end - start - pause - busy;
        // A pause that was read after the cascade that it overlaps is still in it, hence the limits.
        long cascade = Math.min(free, cascades.overlap(start, busyStart) + cascades.overlap(busyEnd, end));
        long tick = Math.min(
                free - cascade,
                unexplained(start, Math.min(tickEnd, busyStart), pauses, cascades)
                        + unexplained(busyEnd, tickEnd, pauses, cascades));
        return new Causes(
                start - deadline, pause, busy - betweenRuns, cascade + betweenRuns, tick, free - cascade - tick);
    }

    private static long unexplained(long start, long end, Intervals pauses, Intervals cascades) {
        return end <= start ? 0 : Math.max(0, end - start - pauses.overlap(start, end) - cascades.overlap(start, end));
    }

    private static long clamp(long value, long least, long most) {
        return Math.max(least, Math.min(value, most));
    }
}
