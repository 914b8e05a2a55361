package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.Observed;
import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.queue.ActiveTime;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One scheduler, or several that one site created with the same engine and options. They are kept apart by name
 * unless the site has more than {@link #NAMES_PER_SITE} names. A summary covers their whole life in the recording,
 * and its {@link #engines} divide that by engine.
 *
 * @param setup the latest
 * @param states how many of the schedulers were last seen in each state
 * @param createdBeforeRecording how many of them are older than the recording
 * @param tasks latest first, by maximum skew
 * @param changes the last {@link #CHANGES_KEPT} changes of engine, policy or tick, earliest first
 * @param byEngine empty unless they had several; see {@link #engines}
 */
public record SchedulerSummary(
        String name,
        SchedulerKind kind,
        String createdAt,
        Setup setup,
        SortedMap<String, Long> states,
        long createdBeforeRecording,
        ActiveTime tenure,
        Figures figures,
        List<TaskSummary> tasks,
        Incidents incidents,
        List<EngineChange> changes,
        List<SchedulerSummary> byEngine,
        Observed observers) {
    public static final int CHANGES_KEPT = 256;

    static final int NAMES_PER_SITE = 8;

    /** What the schedulers of one summary have in common. */
    record Site(SchedulerKind kind, String createdAt, Setup setup) {}

    public SchedulerSummary {
        states = Collections.unmodifiableSortedMap(new TreeMap<>(states));
        byEngine = byEngine.size() < 2
                ? List.of()
                : byEngine.stream()
                        .sorted(Comparator.comparingLong(entry -> entry.tenure.fromOffsetNanos()))
                        .toList();
    }

    /**
     * One summary for each engine and policy that they had, earliest first, with the figures of that time alone.
     * Incidents and changes belong to the whole life. If they had only one, it is this summary itself.
     */
    public List<SchedulerSummary> engines() {
        return byEngine.isEmpty() ? List.of(this) : byEngine;
    }

    /** Of one of the {@link #engines}: whether a scheduler was last seen on it. */
    public boolean current() {
        return tenure.current();
    }

    /** Whether it is of a kind whose queue an engine can replace. */
    public boolean swappable() {
        return kind.isSwappable();
    }

    /** Its observers of this type: several if it was merged from several groups of one JVM. */
    public <T extends Observer> List<T> observed(Class<T> type) {
        return observers.of(type);
    }

    /** How many schedulers this stands for. */
    public long instances() {
        return Sums.sum(states.values(), Long::longValue);
    }

    /** How many of them were last seen in this state. */
    public long inState(State state) {
        return states.getOrDefault(state.toString(), 0L);
    }

    public Optional<TaskSummary> task(String taskName) {
        return tasks.stream().filter(task -> task.name().equals(taskName)).findFirst();
    }

    private Site site() {
        return new Site(kind, createdAt, setup.asConfigured());
    }

    /** Merges the summaries that belong together, and puts the busiest first. */
    public static List<SchedulerSummary> group(List<SchedulerSummary> summaries) {
        Map<Site, List<SchedulerSummary>> bySite = new LinkedHashMap<>();
        Sums.mergeBy(
                        summaries,
                        summary -> List.of(summary.site(), summary.name),
                        parts -> merge(parts.get(0).name, parts))
                .forEach(named -> bySite.computeIfAbsent(named.site(), site -> new ArrayList<>())
                        .add(named));
        List<SchedulerSummary> grouped = new ArrayList<>();
        bySite.forEach((site, named) -> {
            String siteName = nameOfSite(site.createdAt);
            boolean many = named.size() > NAMES_PER_SITE
                    || (named.size() > 1 && named.stream().anyMatch(summary -> summary.name.equals(siteName)));
            grouped.addAll(many ? List.of(merge(siteName, named)) : named);
        });
        grouped.sort(Comparator.comparingLong(
                        (SchedulerSummary summary) -> -summary.figures.totals().operations())
                .thenComparing(SchedulerSummary::name));
        return List.copyOf(grouped);
    }

    /** The name of schedulers that have many: {@code Foo.bar (many)} for {@code com.example.Foo.bar:12}. */
    public static String nameOfSite(String createdAt) {
        String method = createdAt.replaceFirst(":-?\\d+$", "");
        int classStart = method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1;
        return (createdAt.equals(Event.UNKNOWN) ? "schedulers" : method.substring(classStart)) + " (many)";
    }

    static SchedulerSummary merge(String name, List<SchedulerSummary> parts) {
        SortedMap<String, Long> states = new TreeMap<>();
        parts.forEach(part -> part.states.forEach((state, count) -> states.merge(state, count, Long::sum)));
        SchedulerSummary first = parts.get(0);
        List<EngineChange> changes = Sums.all(parts, SchedulerSummary::changes).stream()
                .sorted(Comparator.comparingLong(EngineChange::timeNanos))
                .toList();
        return new SchedulerSummary(
                name,
                first.kind,
                first.createdAt,
                first.setup,
                states,
                Sums.sum(parts, SchedulerSummary::createdBeforeRecording),
                parts.stream()
                        .map(SchedulerSummary::tenure)
                        .reduce(ActiveTime::beside)
                        .orElseThrow(),
                Figures.merge(Sums.each(parts, SchedulerSummary::figures)),
                latestFirst(
                        Sums.mergeBy(Sums.all(parts, SchedulerSummary::tasks), TaskSummary::name, TaskSummary::merge)),
                parts.stream().map(SchedulerSummary::incidents).reduce(Incidents.NONE, Incidents::plus),
                List.copyOf(changes.subList(Math.max(0, changes.size() - CHANGES_KEPT), changes.size())),
                mergeEngines(name, parts),
                Observed.merge(Sums.each(parts, SchedulerSummary::observers)));
    }

    private static List<SchedulerSummary> mergeEngines(String name, List<SchedulerSummary> parts) {
        if (parts.stream().allMatch(part -> part.byEngine.isEmpty())) {
            return List.of();
        }
        Map<Setup, List<SchedulerSummary>> alike = new LinkedHashMap<>();
        for (SchedulerSummary entry : Sums.all(parts, SchedulerSummary::engines)) {
            alike.computeIfAbsent(entry.setup.inEffect(), unused -> new ArrayList<>())
                    .add(entry);
        }
        return Sums.each(alike.values(), entries -> merge(name, entries));
    }

    public static List<TaskSummary> latestFirst(List<TaskSummary> tasks) {
        return tasks.stream()
                .sorted(Comparator.comparingLong(
                                (TaskSummary task) -> -task.skew().maxNanos())
                        .thenComparing(TaskSummary::name))
                .toList();
    }
}
