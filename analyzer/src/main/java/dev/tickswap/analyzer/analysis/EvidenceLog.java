package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Trend;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the agent's sampler saw on some schedulers: of each type, the {@value #KEPT} subjects that were seen last. */
public final class EvidenceLog implements Observer {
    private static final int KEPT = 512;

    private final Map<Class<?>, Map<Object, Series<EvidenceEvent>>> byType = new HashMap<>();

    /**
     * The observations of one subject.
     *
     * @param peak the one with the greatest figure
     * @param total the sum of their figures
     * @param trend their figures over time, for copies of a periodic task; else empty
     */
    public record Series<T extends EvidenceEvent>(T first, T last, T peak, long count, long total, Trend trend) {
        /** From the first observation to the last. */
        public Span span() {
            return new Span(first.timeNanos(), last.timeNanos());
        }
    }

    /** All that was seen of one type on the schedulers of a summary. */
    public static <T extends EvidenceEvent> Stream<Series<T>> of(SchedulerSummary scheduler, Class<T> type) {
        return scheduler.observed(EvidenceLog.class).stream()
                .flatMap(seen -> seen.byType.getOrDefault(type, Map.of()).values().stream())
                .map(series -> new Series<>(
                        type.cast(series.first),
                        type.cast(series.last),
                        type.cast(series.peak),
                        series.count,
                        series.total,
                        series.trend));
    }

    /** The last observation of each subject. */
    public static <T extends EvidenceEvent> List<T> latest(SchedulerSummary scheduler, Class<T> type) {
        return of(scheduler, type).map(Series::last).toList();
    }

    @Override
    public void see(Event event) {
        if (!(event instanceof EvidenceEvent observation)) {
            return;
        }
        Map<Object, Series<EvidenceEvent>> subjects =
                byType.computeIfAbsent(event.getClass(), type -> new LinkedHashMap<>());
        Series<EvidenceEvent> known = subjects.remove(observation.subject());
        if (known == null) {
            known = new Series<>(observation, observation, observation, 0, 0, new Trend());
        }
        long figure = figure(observation);
        if (observation instanceof EvidenceEvent.PeriodicCopies) {
            known.trend.add(observation.timeNanos(), figure);
        }
        subjects.put(
                observation.subject(),
                new Series<>(
                        known.first,
                        observation,
                        figure >= figure(known.peak) ? observation : known.peak,
                        known.count + 1,
                        Sums.add(known.total, figure),
                        known.trend));
        if (subjects.size() > KEPT) {
            subjects.remove(subjects.keySet().iterator().next());
        }
    }

    /** The number by which observations of one type are compared. */
    private static long figure(EvidenceEvent observation) {
        if (observation instanceof EvidenceEvent.PeriodicCopies copies) {
            return copies.copies();
        } else if (observation instanceof EvidenceEvent.FrequentTask task) {
            return Math.round(task.runs() * 1e9 / task.windowNanos());
        } else if (observation instanceof EvidenceEvent.TimerStopped stop) {
            return stop.over() ? stop.stoppedNanos() : 0;
        } else if (observation instanceof EvidenceEvent.Misfire misfire) {
            return misfire.lateNanos();
        } else if (observation instanceof EvidenceEvent.QueueStalled stalled) {
            // Few of them carry a stack.
            return stalled.stack() == null ? 0 : 1;
        }
        return 0;
    }
}
