package dev.tickswap.analyzer.live;

import dev.tickswap.analyzer.recording.SchedulerHistory;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What is known of one scheduler in a running JVM. */
public final class LiveScheduler {
    /** More than the agent remembers, so that none that it repeats is taken for a new one. */
    private static final int MAX_DEATHS = 1_000;

    private final SchedulerHistory history = new SchedulerHistory();
    private final Map<Long, Event.Failure> deaths = new LinkedHashMap<>();

    public SchedulerHistory history() {
        return history;
    }

    /** Its latest statistics. {@link LiveStatistics} hands out no scheduler that lacks them. */
    public Event.Stats last() {
        return Objects.requireNonNull(history.last());
    }

    /** Whether it runs, is shutting down, or is a {@code Timer} that died, which the application may still try to use. */
    public boolean isPresent() {
        return !last().ended() || last().state() == State.DIED;
    }

    /** The agent repeats the statistics of schedulers that ended long ago. */
    public boolean endedBeforeItWasSeen() {
        return history.created() == null
                && Objects.requireNonNull(history.first()).ended();
    }

    /** The failures that ended a periodic task or the {@code Timer}, the earliest first. */
    public List<Event.Failure> deaths() {
        return deaths.values().stream()
                .sorted(Comparator.comparingLong(Event.Failure::failedEpochMillis))
                .toList();
    }

    /** Returns false if this death is known already, since the agent repeats each in every chunk. */
    boolean addDeath(Event.Failure death) {
        boolean isNew = deaths.putIfAbsent(death.timerId(), death) == null;
        if (deaths.size() > MAX_DEATHS) {
            deaths.remove(deaths.keySet().iterator().next());
        }
        return isNew;
    }
}
