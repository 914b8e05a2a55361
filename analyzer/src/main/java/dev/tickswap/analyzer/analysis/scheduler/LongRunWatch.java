package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.skew.StoppedTime;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import org.jspecify.annotations.Nullable;

/** Follows one scheduler's longest run in progress from one set of statistics to the next. */
final class LongRunWatch {
    private long lastRunStartedNanos;
    private Incidents.@Nullable LongRun current;

    /** Returns the long run that has ended since {@code previous}, if one has. */
    Incidents update(Event.@Nullable Stats previous, Event.Stats stats, long sinceNanos, StoppedTime stops) {
        if (previous == null || previous.totals().fired() != stats.totals().fired()) {
            lastRunStartedNanos = sinceNanos;
        }
        Event.Stats.Run before = previous == null ? null : previous.longestRun();
        Event.Stats.Run now = stats.longestRun();
        boolean sameRun = before != null
                && now != null
                && before.timerId() == now.timerId()
                && before.forNanos() <= now.forNanos();
        Incidents ended = Incidents.NONE;
        if (current != null && !sameRun) {
            // One that ends only because shutdownNow interrupts it was stuck all the same.
            boolean returned = stats.state() == State.RUNNING;
            ended = Incidents.of(new Incidents.LongRun(
                    current.task(), current.thread(), current.span(), returned, current.starved()));
            current = null;
        }
        long timeNanos = stats.timeNanos();
        if (now != null && isLong(timeNanos - now.forNanos(), timeNanos, stops)) {
            long starved = isLong(lastRunStartedNanos, timeNanos, stops) ? stats.depth() - stats.cancelledHeld() : 0;
            current = new Incidents.LongRun(
                    now.task(), now.thread(), new Span(timeNanos - now.forNanos(), timeNanos), false, starved);
        }
        return ended;
    }

    /** No task is to blame for the time in which the whole process did not run. */
    private static boolean isLong(long startNanos, long endNanos, StoppedTime stops) {
        return endNanos - startNanos - stops.stall(startNanos, endNanos) >= Incidents.LONG_RUN_NANOS;
    }

    /** The long run that was still in progress at the last statistics, if any. */
    Incidents inProgress() {
        return current == null ? Incidents.NONE : Incidents.of(current);
    }
}
