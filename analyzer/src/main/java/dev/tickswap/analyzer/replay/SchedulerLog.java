package dev.tickswap.analyzer.replay;

import dev.tickswap.agent.config.SchedulerKind;
import dev.tickswap.analyzer.recording.Event;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a recording says of one scheduler besides its timers, gathered from events in any order. */
final class SchedulerLog {
    private final Set<Long> failedPeriodic = new HashSet<>();
    private Event.@Nullable Stats first;
    private Event.@Nullable Stats last;
    private Event.@Nullable Created created;
    private long endedNanos = Long.MAX_VALUE;
    private long peakDepth;

    void see(Event.OfScheduler event) {
        if (event instanceof Event.Stats stats) {
            first = first == null || stats.timeNanos() < first.timeNanos() ? stats : first;
            last = last == null || stats.timeNanos() > last.timeNanos() ? stats : last;
            peakDepth = Math.max(peakDepth, stats.peakDepth());
            if (stats.ended()) {
                endedNanos = Math.min(endedNanos, stats.timeNanos());
            }
        } else if (event instanceof Event.Created creation) {
            created = creation;
        } else if (event instanceof Event.Failure failure && failure.periodic()) {
            failedPeriodic.add(failure.timerId());
        }
    }

    boolean isDescribed() {
        return last != null;
    }

    String name() {
        return last == null ? Event.UNKNOWN : last.name();
    }

    String createdAt() {
        return last != null ? last.createdAt() : created != null ? created.createdAt() : Event.UNKNOWN;
    }

    SchedulerKind api() {
        String kind = last != null ? last.kind() : created != null ? created.kind() : "";
        return kind.equals("timer") ? SchedulerKind.TIMER : SchedulerKind.EXECUTOR;
    }

    int sample() {
        return last == null ? 1 : last.setup().sample();
    }

    /** Its creation, or the recording's start if it is older. */
    long startNanos(long recordingStartNanos) {
        return created == null ? recordingStartNanos : created.timeNanos();
    }

    long endedNanos() {
        return endedNanos;
    }

    long peakDepth() {
        return peakDepth;
    }

    /** The first statistics of a scheduler that is older than the recording, else null. */
    Event.@Nullable Stats inherited() {
        return created == null ? first : null;
    }

    boolean failed(long timerId) {
        return !failedPeriodic.isEmpty() && failedPeriodic.contains(timerId);
    }

    /** Whether the JDK would keep a cancelled task that the agent's {@code cancel=remove} took out. */
    boolean hidesRetained() {
        return last != null
                && last.setup().cancel().equals("remove")
                && !last.setup().removeOnCancel();
    }
}
