package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Setup;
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
 * unless the site has more than {@link #NAMES_PER_SITE} names.
 *
 * @param states how many of the schedulers were last seen in each state
 * @param createdBeforeRecording how many of them are older than the recording
 * @param tasks latest first, by maximum skew
 */
public record SchedulerSummary(
        String name,
        String kind,
        String createdAt,
        Setup setup,
        SortedMap<String, Long> states,
        long createdBeforeRecording,
        Figures figures,
        List<TaskSummary> tasks,
        Incidents incidents) {
    static final int NAMES_PER_SITE = 8;

    /** What the schedulers of one summary have in common. */
    record Site(String kind, String createdAt, Setup setup) {}

    public SchedulerSummary {
        states = Collections.unmodifiableSortedMap(new TreeMap<>(states));
    }

    /** How many schedulers this stands for. */
    public long instances() {
        return Sums.sum(states.values(), Long::longValue);
    }

    /** How many of them were last seen in this state. */
    public long inState(String state) {
        return states.getOrDefault(state, 0L);
    }

    public Optional<TaskSummary> task(String taskName) {
        return tasks.stream().filter(task -> task.name().equals(taskName)).findFirst();
    }

    public boolean isTimer() {
        return kind.equals("timer");
    }

    private Site site() {
        return new Site(kind, createdAt, setup);
    }

    /** Merges the summaries that belong together, and puts the busiest first. */
    static List<SchedulerSummary> group(List<SchedulerSummary> summaries) {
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
    static String nameOfSite(String createdAt) {
        String method = createdAt.replaceFirst(":-?\\d+$", "");
        int classStart = method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1;
        return (createdAt.equals(Event.UNKNOWN) ? "schedulers" : method.substring(classStart)) + " (many)";
    }

    private static SchedulerSummary merge(String name, List<SchedulerSummary> parts) {
        SortedMap<String, Long> states = new TreeMap<>();
        parts.forEach(part -> part.states.forEach((state, count) -> states.merge(state, count, Long::sum)));
        SchedulerSummary first = parts.get(0);
        return new SchedulerSummary(
                name,
                first.kind,
                first.createdAt,
                first.setup,
                states,
                Sums.sum(parts, SchedulerSummary::createdBeforeRecording),
                Figures.merge(Sums.each(parts, SchedulerSummary::figures)),
                latestFirst(
                        Sums.mergeBy(Sums.all(parts, SchedulerSummary::tasks), TaskSummary::name, TaskSummary::merge)),
                parts.stream().map(SchedulerSummary::incidents).reduce(Incidents.NONE, Incidents::plus));
    }

    static List<TaskSummary> latestFirst(List<TaskSummary> tasks) {
        return tasks.stream()
                .sorted(Comparator.comparingLong(
                                (TaskSummary task) -> -task.skew().maxNanos())
                        .thenComparing(TaskSummary::name))
                .toList();
    }
}
