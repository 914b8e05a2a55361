package dev.tickswap.analyzer.metrics;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tickswap.core.event.Event;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The names and meanings of the metrics. {@code docs/live.md} lists them too. */
final class Exposition {
    private static final double SECOND_NANOS = 1e9;
    private static final String SCHEDULER = "scheduler";

    private final Map<String, Series> series;

    private Exposition(Map<String, Series> series) {
        this.series = series;
    }

    static MetricSnapshots of(Map<String, Series> series, long latestNanos) {
        Exposition all = new Exposition(series);
        return MetricSnapshots.of(
                all.histogram("skew_seconds", "How long after its deadline a task started.", Series.Task::skew),
                all.histogram("run_seconds", "How long a task ran.", Series.Task::run),
                all.counter("added", "Tasks accepted.", one -> (double) one.totals.added()),
                all.counter("fired", "Runs begun.", one -> (double) one.totals.fired()),
                all.counter("cancelled", "Tasks cancelled.", one -> (double) one.totals.cancelled()),
                all.counter("failed", "Runs that threw.", one -> (double) one.totals.failed()),
                all.counter("rejected", "Tasks refused.", one -> (double) one.totals.rejected()),
                all.counter("wakeups", "Times that a waiting worker woke.", one -> (double) one.totals.wakeups()),
                all.counter("periodic_deaths", "Periodic tasks that an exception ended.", one ->
                        (double) one.periodicDeaths),
                all.counter("cascade_seconds", "Time spent in cascades.", one -> one.cascadeNanos / SECOND_NANOS),
                all.gauge("queue_depth", "Tasks queued, cancelled ones included.", one -> (double)
                        one.present.stream().mapToLong(Event.Stats::depth).sum()),
                all.gauge(
                        "queue_cancelled",
                        "Cancelled tasks that are still queued.",
                        one -> (double) one.present.stream()
                                .mapToLong(Event.Stats::cancelledHeld)
                                .sum()),
                all.gauge("running_seconds", "How long the oldest run in progress has lasted.", Exposition::running),
                all.schedulers(),
                all.deadTasks(),
                up(latestNanos),
                lastEvent(latestNanos));
    }

    private MetricSnapshot histogram(String name, String help, Function<Series.Task, Buckets> buckets) {
        HistogramSnapshot.Builder family =
                HistogramSnapshot.builder().name("tickswap_" + name).help(help);
        series.forEach((scheduler, one) -> one.tasks.forEach((task, figures) ->
                family.dataPoint(buckets.apply(figures).snapshot(Labels.of(SCHEDULER, scheduler, "task", task)))));
        return family.build();
    }

    private MetricSnapshot counter(String name, String help, ToDoubleFunction<Series> value) {
        CounterSnapshot.Builder family =
                CounterSnapshot.builder().name("tickswap_" + name).help(help);
        series.forEach((scheduler, one) -> family.dataPoint(CounterDataPointSnapshot.builder()
                .labels(Labels.of(SCHEDULER, scheduler))
                .value(value.applyAsDouble(one))
                .build()));
        return family.build();
    }

    private MetricSnapshot gauge(String name, String help, ToDoubleFunction<Series> value) {
        GaugeSnapshot.Builder family = gauges(name, help);
        series.forEach(
                (scheduler, one) -> family.dataPoint(point(Labels.of(SCHEDULER, scheduler), value.applyAsDouble(one))));
        return family.build();
    }

    private static GaugeSnapshot.Builder gauges(String name, String help) {
        return GaugeSnapshot.builder().name("tickswap_" + name).help(help);
    }

    private MetricSnapshot schedulers() {
        GaugeSnapshot.Builder family =
                gauges("schedulers", "Schedulers that run or are shutting down, and Timers that died.");
        series.forEach((scheduler, one) -> one.present.stream()
                .collect(groupingBy(stats -> described(scheduler, stats), counting()))
                .forEach((labels, count) -> family.dataPoint(point(labels, count.doubleValue()))));
        return family.build();
    }

    private MetricSnapshot deadTasks() {
        GaugeSnapshot.Builder family = gauges(
                "dead_tasks", "Tasks whose exception ended their repeats or their Timer, since the agent was loaded.");
        series.forEach((scheduler, one) -> one.dead.forEach((task, count) ->
                family.dataPoint(point(Labels.of(SCHEDULER, scheduler, "task", task), count.doubleValue()))));
        return family.build();
    }

    private static MetricSnapshot up(long latestNanos) {
        return gauges("up", "1 while a JVM is followed, and 0 while one is awaited.")
                .dataPoint(point(Labels.EMPTY, latestNanos > 0 ? 1 : 0))
                .build();
    }

    private static Labels described(String scheduler, Event.Stats stats) {
        return Labels.of(
                SCHEDULER,
                scheduler,
                "kind",
                stats.kind().toString(),
                "engine",
                stats.setup().engine(),
                "state",
                stats.state().toString());
    }

    private static MetricSnapshot lastEvent(long latestNanos) {
        GaugeSnapshot.Builder family =
                gauges("last_event_timestamp_seconds", "The time up to which the other metrics are current.");
        if (latestNanos > 0) {
            family.dataPoint(point(Labels.EMPTY, latestNanos / SECOND_NANOS));
        }
        return family.build();
    }

    private static double running(Series one) {
        long longestNanos = 0;
        for (Event.Stats stats : one.present) {
            Event.Stats.Run run = stats.longestRun();
            longestNanos = Math.max(longestNanos, run == null ? 0 : run.forNanos());
        }
        return longestNanos / SECOND_NANOS;
    }

    private static GaugeDataPointSnapshot point(Labels labels, double value) {
        return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
    }
}
