package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.core.event.Event;

/**
 * A fire with what the rest of the recording says about it.
 *
 * @param ownRunNanos its run, less the time in it that the thread was stopped
 */
public record ExplainedFire(Event.Fire event, Causes causes, long ownRunNanos) {
    /** Whether a shorter run was stopped matters to no rule, and most are, so they are not looked up. */
    private static final long NOTABLE_RUN_NANOS = 100_000;

    public static ExplainedFire of(Event.Fire fire, StoppedTime stops, Intervals cascades) {
        long run = fire.runNanos();
        long stopped =
                run < NOTABLE_RUN_NANOS ? 0 : stops.overlap(fire.threadId(), fire.timeNanos(), fire.timeNanos() + run);
        return new ExplainedFire(fire, Attribution.split(fire, stops, cascades), run - stopped);
    }

    public long skewNanos() {
        return event.skewNanos();
    }

    /** How long the blocker held the worker. Where in the busy stretch it ran is not known, so it gets none of the stops. */
    public long holdNanos() {
        return event.blockedForNanos()
                - Math.min(
                        event.busyNanos() - causes.busyWorkerNanos(),
                        causes.pauseNanos() + causes.stallNanos() + causes.clockNanos());
    }

    public LateFire describe(Labels labels, String scheduler) {
        long offsetNanos = labels.window().offsetOf(event.timeNanos());
        boolean blocked = causes.busyWorkerNanos() > 0;
        return new LateFire(
                event.timeNanos(),
                offsetNanos,
                labels.host(),
                labels.jvm(),
                labels.source(),
                scheduler,
                event.task(),
                event.skewNanos(),
                event.periodNanos(),
                causes,
                blocked ? event.blockedBy() : null,
                blocked ? event.blockedForNanos() : 0,
                Math.max(0, offsetNanos - event.handOffNanos() - event.freeForNanos()));
    }
}
