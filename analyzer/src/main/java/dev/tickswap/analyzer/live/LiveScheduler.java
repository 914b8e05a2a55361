package dev.tickswap.analyzer.live;

import dev.tickswap.analyzer.recording.SchedulerHistory;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** What is known of one scheduler in a running JVM. */
public final class LiveScheduler {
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

    /** Returns false if this death is known already, since the agent repeats each in every chunk. */
    boolean addDeath(Event.Failure death) {
        return deaths.putIfAbsent(death.timerId(), death) == null;
    }
}
