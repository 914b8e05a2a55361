package dev.tickswap.analyzer.metrics;

import dev.tickswap.analyzer.attach.EventFeed;
import dev.tickswap.analyzer.recording.SchedulerHistory;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns a JVM's events into metrics.
 *
 * <p>A label, once given, is kept for good, so that no counter ever falls. The number of labels is therefore bounded,
 * and what comes later is counted under {@code other}. A batch of events is applied in one step under this object's
 * lock, and a scrape only copies under it, so a slow scraper holds nothing up and an absent one leaves nothing to pile up.
 */
final class Meters implements MultiCollector {
    static final List<String> EVENTS = Stream.of(
                    "SchedulerStats", "SchedulerCreated", "ProcessCpu", "TimerFire", "TimerCascade", "TaskFailed")
            .map(name -> "tickswap." + name)
            .toList();

    static final int MAX_SCHEDULERS = 100;
    static final int MAX_TASKS = 500;
    /** So that one scheduler cannot use up the labels of all. */
    static final int MAX_TASKS_EACH = 50;

    static final String OTHER = "other";
    private static final int MAX_LABEL_LENGTH = 200;
    /** The agent repeats what has ended in each chunk, for as long as it remembers it. */
    private static final long FORGET_NANOS = 2 * EventFeed.LEASE.toNanos();
    /** How far an event may be from the statistics that name its scheduler. */
    private static final long STRAGGLER_NANOS = 5_000_000_000L;

    private final Map<Long, Followed> schedulers = new HashMap<>();
    private final Map<String, Series> series = new LinkedHashMap<>();
    private final Map<Death, Long> deathsSeenNanos = new HashMap<>();
    private final List<Event> nameless = new ArrayList<>();
    private int taskLabels;
    private long latestNanos;

    private static final class Followed {
        final SchedulerHistory history = new SchedulerHistory();
        Totals counted = Totals.ZERO;
    }

    private record Death(long schedulerId, long timerId) {}

    synchronized void read(List<Event> batch) {
        List<Event> events = new ArrayList<>(batch);
        events.addAll(nameless);
        nameless.clear();
        for (Event event : events) {
            latestNanos = Math.max(latestNanos, event.timeNanos());
            if (event instanceof Event.Stats || event instanceof Event.Created) {
                Event.OfScheduler described = (Event.OfScheduler) event;
                schedulers
                        .computeIfAbsent(described.schedulerId(), id -> new Followed())
                        .history
                        .see(described);
            }
        }
        series.values().forEach(each -> each.present.clear());
        schedulers.values().removeIf(scheduler -> !update(scheduler));
        for (Event event : events) {
            if (event instanceof Event.Fire || event instanceof Event.Cascade || event instanceof Event.Failure) {
                count((Event.OfScheduler) event);
            }
        }
        deathsSeenNanos.values().removeIf(seenNanos -> latestNanos - seenNanos > FORGET_NANOS);
    }

    @Override
    public synchronized MetricSnapshots collect() {
        return Exposition.of(series, latestNanos);
    }

    /** Brings a scheduler's totals and gauges up to date, and returns whether it is still to be followed. */
    private boolean update(Followed scheduler) {
        Event.Stats last = scheduler.history.last();
        Event.Stats first = scheduler.history.first();
        if (last == null || first == null) {
            return true;
        }
        boolean present = !last.ended() || last.state() == State.DIED;
        // One that was gone before we looked would only use up a label.
        if (present || !first.ended() || scheduler.history.created() != null) {
            Series own = seriesOf(last.name());
            Totals counted = scheduler.counted.combine(last.totals(), Math::max);
            own.totals = own.totals.plus(counted.minus(scheduler.counted));
            scheduler.counted = counted;
            if (present) {
                own.present.add(last);
            }
        }
        return !last.ended() || latestNanos - last.timeNanos() < (present ? FORGET_NANOS : STRAGGLER_NANOS);
    }

    private void count(Event.OfScheduler event) {
        Followed scheduler = schedulers.get(event.schedulerId());
        SchedulerHistory.Generation generation =
                scheduler == null ? null : scheduler.history.generationAt(event.timeNanos());
        if (scheduler == null || generation == null) {
            if (latestNanos - event.timeNanos() < STRAGGLER_NANOS) {
                nameless.add(event);
            }
            return;
        }
        Series own = seriesOf(scheduler.history.name());
        if (event instanceof Event.Fire fire && !fire.outsideSample()) {
            Series.Task task = taskOf(own, fire.task());
            task.skew().add(fire.skewNanos(), generation.setup().sample());
            task.run().add(fire.runNanos(), generation.setup().sample());
        } else if (event instanceof Event.Cascade cascade) {
            own.cascadeNanos += cascade.durationNanos();
        } else if (event instanceof Event.Failure failure
                && failure.periodic()
                && deathsSeenNanos.put(new Death(failure.schedulerId(), failure.timerId()), latestNanos) == null) {
            own.periodicDeaths++;
        }
    }

    private Series seriesOf(String name) {
        String label = clipped(name);
        boolean fits = series.containsKey(label) || series.size() < MAX_SCHEDULERS;
        return series.computeIfAbsent(fits ? label : OTHER, unseen -> new Series());
    }

    private Series.Task taskOf(Series own, String name) {
        String label = clipped(name);
        boolean fits = own.tasks.containsKey(label) || (own.tasks.size() < MAX_TASKS_EACH && taskLabels < MAX_TASKS);
        return own.tasks.computeIfAbsent(fits ? label : OTHER, unseen -> {
            taskLabels++;
            return new Series.Task(new Buckets(), new Buckets());
        });
    }

    /** Keeps the end, where the class and the method are. */
    private static String clipped(String name) {
        return name.length() <= MAX_LABEL_LENGTH ? name : name.substring(name.length() - MAX_LABEL_LENGTH);
    }
}
