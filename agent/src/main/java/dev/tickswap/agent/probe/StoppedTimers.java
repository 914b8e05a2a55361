package dev.tickswap.agent.probe;

import dev.tickswap.core.event.EvidenceEvent.TimerStopped.Why;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The repeating timers that are not running their tasks, though nobody cancelled them. It keeps {@value #KEPT}. */
public final class StoppedTimers {
    private static final int KEPT = 256;

    private static final Map<Long, Stop> STOPS = new ConcurrentHashMap<>();

    /**
     * What was last seen of one timer.
     *
     * @param validNanos for how long after that it counts as stopped, unless it is seen to run
     */
    public record Stop(
            long schedulerId,
            long timerId,
            String task,
            Why reason,
            @Nullable String rootCause,
            long periodNanos,
            long sinceNanos,
            long seenNanos,
            long validNanos) {}

    private StoppedTimers() {}

    /** A timer that was stopped already keeps the start and the throwable that it had. */
    public static void note(
            SchedulerProbe probe,
            long timerId,
            TaskName task,
            Why reason,
            @Nullable Throwable thrown,
            long periodNanos,
            long validNanos) {
        long key = FailureLog.timerKey(probe.id(), timerId);
        long now = System.nanoTime();
        Stop known = STOPS.get(key);
        if (known != null || STOPS.size() < KEPT) {
            String earlierCause = known == null ? null : known.rootCause;
            String cause = thrown == null
                    ? earlierCause
                    : RootCause.of(thrown).getClass().getName();
            long since = known == null ? now : known.sinceNanos;
            STOPS.put(
                    key,
                    new Stop(
                            probe.id(),
                            timerId,
                            task.text(),
                            reason,
                            cause,
                            Math.abs(periodNanos),
                            since,
                            now,
                            validNanos));
        }
    }

    /** The timer runs, or is gone. */
    public static void forget(SchedulerProbe probe, long timerId) {
        if (!STOPS.isEmpty()) {
            STOPS.remove(FailureLog.timerKey(probe.id(), timerId));
        }
    }

    public static Collection<Stop> current(long nowNanos) {
        STOPS.values().removeIf(stop -> nowNanos - stop.seenNanos > stop.validNanos);
        return STOPS.values();
    }
}
