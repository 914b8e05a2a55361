package dev.tickswap.analyzer.live;

import dev.tickswap.analyzer.recording.SchedulerHistory.Generation;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Folds the events of a running JVM into the state of its schedulers. Its only clock is the events' own.
 *
 * <p>Events come in batches, in no order. So a batch's statistics are applied first, and its other events are then
 * handed on with the scheduler and the engine that they belong to. It is not thread-safe.
 */
public final class LiveStatistics {
    public static final List<String> EVENTS = Stream.of(
                    "SchedulerStats", "SchedulerCreated", "ProcessCpu", "TimerFire", "TimerCascade", "TaskFailed")
            .map(name -> "tickswap." + name)
            .toList();

    /** The agent repeats a dead {@code Timer} in each chunk, for as long as it remembers it. A chunk can last ten minutes. */
    private static final long FORGET_NANOS = TimeUnit.MINUTES.toNanos(20);

    /** How far an event may be from the statistics that name its scheduler. */
    private static final long STRAGGLER_NANOS = 5_000_000_000L;

    private final Map<Long, LiveScheduler> schedulers = new HashMap<>();
    private final List<Event> unnamed = new ArrayList<>();
    private final Listener listener;
    private long latestNanos;

    /** Is told of each event once. */
    public interface Listener {
        /** The fire stands for {@code weight} fires. */
        void fired(LiveScheduler scheduler, Generation generation, Event.Fire fire, int weight);

        void cascaded(LiveScheduler scheduler, Generation generation, Event.Cascade cascade);

        /** A periodic task or a {@code Timer} died, perhaps before the first batch. */
        default void died(LiveScheduler scheduler, Event.Failure death) {}
    }

    public LiveStatistics(Listener listener) {
        this.listener = listener;
    }

    public void read(List<Event> batch) {
        // Those that ended stay for a batch at least, so that their last figures are seen.
        schedulers.values().removeIf(this::isForgotten);
        List<Event> events = new ArrayList<>(batch);
        events.addAll(unnamed);
        unnamed.clear();
        for (Event event : events) {
            latestNanos = Math.max(latestNanos, event.timeNanos());
            if (event instanceof Event.Stats || event instanceof Event.Created) {
                Event.OfScheduler description = (Event.OfScheduler) event;
                schedulers
                        .computeIfAbsent(description.schedulerId(), id -> new LiveScheduler())
                        .history()
                        .see(description);
            }
        }
        for (Event event : events) {
            if (event instanceof Event.Fire || event instanceof Event.Cascade || event instanceof Event.Failure) {
                handOn((Event.OfScheduler) event);
            }
        }
    }

    /** Those that are present, and those that ended in the last few seconds. */
    public List<LiveScheduler> schedulers() {
        return schedulers.values().stream()
                .filter(scheduler -> scheduler.history().isDescribed())
                .toList();
    }

    /** The time of the latest event, or 0. */
    public long latestNanos() {
        return latestNanos;
    }

    private boolean isForgotten(LiveScheduler scheduler) {
        return scheduler.history().ended()
                && latestNanos - scheduler.last().timeNanos()
                        >= (scheduler.isPresent() ? FORGET_NANOS : STRAGGLER_NANOS);
    }

    private void handOn(Event.OfScheduler event) {
        LiveScheduler scheduler = schedulers.get(event.schedulerId());
        Generation generation = scheduler == null ? null : scheduler.history().generationAt(event.timeNanos());
        if (scheduler == null || generation == null) {
            if (latestNanos - event.timeNanos() < STRAGGLER_NANOS) {
                unnamed.add(event);
            }
        } else if (event instanceof Event.Fire fire && !fire.outsideSample()) {
            listener.fired(scheduler, generation, fire, fire.standsFor(generation.setup()));
        } else if (event instanceof Event.Cascade cascade) {
            listener.cascaded(scheduler, generation, cascade);
        } else if (event instanceof Event.Failure failure
                && (failure.periodic() || failure.timerDied())
                && scheduler.addDeath(failure)
                && (scheduler.isPresent() || !scheduler.endedBeforeItWasSeen())) {
            listener.died(scheduler, failure);
        }
    }
}
