package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.jvm.Pauses;
import dev.tickswap.analyzer.analysis.jvm.Stalls;
import dev.tickswap.analyzer.analysis.jvm.Unseen;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one JVM's recording, or of many merged. Its size does not grow with the number of events.
 *
 * @param overall of the executors and Timers, which are what an engine changes; under a focus, of all that matches
 * @param allKinds of all the schedulers
 * @param schedulers of every kind, each over its whole life; busiest first
 * @param timeline of every kind, in at most 400 slices of equal width
 * @param warnings how the input is incomplete
 * @param notes what else a reader needs in order to take the figures rightly
 * @param withOtherTasks see {@link #forRules}
 */
public record Analysis(
        List<Jvm> jvms,
        Figures overall,
        Figures allKinds,
        List<SchedulerSummary> schedulers,
        List<Slice> timeline,
        List<Unseen> unseen,
        List<String> warnings,
        List<String> notes,
        Focus focus,
        Alternatives alternatives,
        Observed observers,
        @Nullable Analysis withOtherTasks) {

    /** The time that the figures cover; of several JVMs, the longest. */
    public long durationNanos() {
        return Sums.max(jvms, Jvm::durationNanos);
    }

    public long cpuNanos() {
        return Sums.sum(jvms, Jvm::cpuNanos);
    }

    public Pauses pauses() {
        return jvms.stream().map(Jvm::pauses).reduce(Pauses.NONE, Pauses::plus);
    }

    public Stalls stalls() {
        return jvms.stream().map(Jvm::stalls).reduce(Stalls.NONE, Stalls::plus);
    }

    /** One summary for each engine that each of the {@link #schedulers} had. */
    public List<SchedulerSummary> entries() {
        return Sums.all(schedulers, SchedulerSummary::engines);
    }

    /** The {@link SchedulerSummary#changes} of all the schedulers, earliest first. */
    public List<EngineChange> engineChanges() {
        return Sums.all(schedulers, SchedulerSummary::changes).stream()
                .sorted(Comparator.comparingLong(EngineChange::timeNanos))
                .toList();
    }

    /**
     * The share, from 0 to 1, of the adds, fires and cancels in the recording that an engine can change. It is 1 if
     * there were none, and knows nothing of what is {@link #unseen}.
     */
    public double swappableShare() {
        long all = allKinds.inRecording().operations();
        long swappable = Sums.sum(
                schedulers,
                scheduler -> scheduler.swappable()
                        ? scheduler.figures().inRecording().operations()
                        : 0);
        return all == 0 ? 1 : (double) swappable / all;
    }

    /** The JVM's observer of this type, which {@link Observers#ofJvm} must make. Only one JVM's analysis has any. */
    public <T extends Observer> T observed(Class<T> type) {
        return observers.of(type).get(0);
    }

    /**
     * What the rules look at. Under a focus on tasks it has the same schedulers with all their tasks, since what makes
     * a task late is mostly another.
     */
    public Analysis forRules() {
        return withOtherTasks == null ? this : withOtherTasks;
    }

    /** {@code wide} is of the same recording, without the focus on tasks. */
    Analysis withOtherTasksFrom(Analysis wide) {
        Set<String> sites = schedulers.stream().map(SchedulerSummary::createdAt).collect(Collectors.toSet());
        Set<String> names = schedulers.stream().map(SchedulerSummary::name).collect(Collectors.toSet());
        List<SchedulerSummary> hosts = wide.schedulers.stream()
                .filter(host -> sites.contains(host.createdAt())
                        && (names.contains(host.name())
                                || host.name().equals(SchedulerSummary.nameOfSite(host.createdAt()))))
                .toList();
        Figures figures = Figures.merge(Sums.each(hosts, SchedulerSummary::figures));
        Analysis context = new Analysis(
                jvms,
                figures,
                figures,
                hosts,
                wide.timeline,
                unseen,
                warnings,
                notes,
                focus,
                alternatives,
                wide.observers,
                null);
        return with(schedulers, notes, context);
    }

    /** The same with further notes. */
    public Analysis withNotes(List<String> more) {
        return with(schedulers, Sums.all(List.of(notes, more), part -> part), withOtherTasks);
    }

    Analysis withSchedulers(List<SchedulerSummary> others) {
        return with(others, notes, withOtherTasks);
    }

    private Analysis with(List<SchedulerSummary> summaries, List<String> all, @Nullable Analysis context) {
        return new Analysis(
                jvms,
                overall,
                allKinds,
                summaries,
                timeline,
                unseen,
                warnings,
                all,
                focus,
                alternatives,
                observers,
                context);
    }

    /** Several JVMs as one. Their time lines are merged only if {@link Analyzer#each} gave them one width. */
    public static Analysis merge(List<Analysis> parts) {
        List<Slice> slices = Sums.all(parts, Analysis::timeline);
        boolean oneWidth =
                slices.stream().mapToLong(Slice::widthNanos).distinct().count() == 1;
        Figures overall = Figures.merge(Sums.each(parts, Analysis::overall));
        boolean same = parts.stream().allMatch(part -> part.allKinds.equals(part.overall));
        return new Analysis(
                Sums.all(parts, Analysis::jvms),
                overall,
                same ? overall : Figures.merge(Sums.each(parts, Analysis::allKinds)),
                SchedulerSummary.group(Sums.all(parts, Analysis::schedulers)),
                oneWidth ? Sums.mergeBy(slices, Slice::offsetNanos, Slice::merge) : List.of(),
                Sums.mergeBy(Sums.all(parts, Analysis::unseen), Unseen::name, like -> like.get(0)),
                Sums.all(parts, Analysis::warnings),
                Sums.all(parts, Analysis::notes).stream().distinct().toList(),
                parts.isEmpty() ? Focus.ALL : parts.get(0).focus,
                Alternatives.merge(Sums.each(parts, Analysis::alternatives)),
                Observed.NOTHING,
                null);
    }
}
