package dev.tickswap.analyzer.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickswap.analyzer.live.LiveScheduler;
import dev.tickswap.analyzer.live.LiveStatistics;
import dev.tickswap.analyzer.recording.SchedulerHistory.Generation;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns a JVM's events into metrics.
 *
 * <p>A label, once given, is kept for good, so that no counter ever falls. The number of labels is therefore bounded,
 * and what comes later is counted under {@code other}. A batch of events is applied in one step under this object's
 * lock, and a scrape only copies under it, so a slow scraper holds nothing up and an absent one leaves nothing to pile up.
 */
final class MetricsCollector implements MultiCollector, LiveStatistics.Listener {
    static final int MAX_SCHEDULERS = 100;
    static final int MAX_TASKS = 500;
    /** So that one scheduler cannot use up the labels of all. */
    static final int MAX_TASKS_EACH = 50;

    static final String OTHER = "other";
    private static final int MAX_LABEL_LENGTH = 200;
    private final LiveStatistics statistics = new LiveStatistics(this);
    private final Map<String, Series> series = new LinkedHashMap<>();

    /** What each scheduler has added to its series so far. */
    private Map<LiveScheduler, Totals> counted = Map.of();

    private int taskLabels;

    synchronized void read(List<Event> batch) {
        statistics.read(batch);
        for (Series each : series.values()) {
            each.present.clear();
            each.dead.clear();
        }
        Map<LiveScheduler, Totals> earlier = counted;
        counted = new HashMap<>();
        for (LiveScheduler scheduler : statistics.schedulers()) {
            // One that was gone before we looked would only use up a label.
            if (scheduler.isPresent() || !scheduler.endedBeforeItWasSeen()) {
                Series own = seriesOf(scheduler);
                Totals before = earlier.getOrDefault(scheduler, Totals.ZERO);
                Totals now = before.combine(scheduler.last().totals(), Math::max);
                own.totals = own.totals.plus(now.minus(before));
                counted.put(scheduler, now);
                if (scheduler.isPresent()) {
                    own.present.add(scheduler.last());
                    scheduler.deaths().forEach(death -> own.dead.merge(taskLabel(own, death.task()), 1L, Long::sum));
                }
            }
        }
    }

    synchronized boolean hasEvents() {
        return statistics.latestNanos() > 0;
    }

    @Override
    public synchronized MetricSnapshots collect() {
        return Exposition.of(series, statistics.latestNanos());
    }

    @Override
    public void fired(LiveScheduler scheduler, Generation generation, Event.Fire fire, int weight) {
        Series own = seriesOf(scheduler);
        Series.Task task = Objects.requireNonNull(own.tasks.get(taskLabel(own, fire.task())));
        task.skew().add(fire.skewNanos(), weight);
        task.run().add(fire.runNanos(), weight);
    }

    @Override
    public void cascaded(LiveScheduler scheduler, Generation generation, Event.Cascade cascade) {
        seriesOf(scheduler).cascadeNanos += cascade.weight() * cascade.durationNanos();
    }

    @Override
    public void died(LiveScheduler scheduler, Event.Failure death) {
        seriesOf(scheduler).periodicDeaths += death.periodic() ? 1 : 0;
    }

    private Series seriesOf(LiveScheduler scheduler) {
        String label = label(scheduler.history().name());
        boolean fits = series.containsKey(label) || series.size() < MAX_SCHEDULERS;
        return series.computeIfAbsent(fits ? label : OTHER, unseen -> new Series());
    }

    /** Gives the task a label and histograms if there is room. */
    private String taskLabel(Series own, String name) {
        String label = label(name);
        boolean fits = own.tasks.containsKey(label) || (own.tasks.size() < MAX_TASKS_EACH && taskLabels < MAX_TASKS);
        String given = fits ? label : OTHER;
        if (!own.tasks.containsKey(given)) {
            own.tasks.put(given, new Series.Task(new Buckets(), new Buckets()));
            taskLabels++;
        }
        return given;
    }

    /**
     * The name exactly as a scraper will get it, so that two names that would come out alike share one series. A long
     * one keeps its end, where the class and the method are.
     */
    private static String label(String name) {
        String safe = Terminal.safe(name);
        String end = safe.substring(Math.max(0, safe.length() - MAX_LABEL_LENGTH));
        // Half a surrogate pair has no UTF-8 form, and becomes a question mark.
        return new String(end.getBytes(UTF_8), UTF_8);
    }
}
