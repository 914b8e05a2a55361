package dev.tickswap.analyzer.analysis;

import java.util.List;

/**
 * The figures of one JVM's recording, or of many merged. Its size does not grow with the number of events.
 *
 * @param schedulers busiest first
 * @param timeline at most 400 slices of equal width
 * @param warnings how the input is incomplete
 * @param notes what else a reader needs in order to take the figures rightly
 */
public record Analysis(
        List<Jvm> jvms,
        Figures overall,
        List<SchedulerSummary> schedulers,
        List<Slice> timeline,
        List<String> warnings,
        List<String> notes) {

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

    /** Several JVMs as one. Their time lines are merged only if {@link Analyzer#each} gave them one width. */
    public static Analysis merge(List<Analysis> parts) {
        List<Slice> slices = Sums.all(parts, Analysis::timeline);
        boolean oneWidth =
                slices.stream().mapToLong(Slice::widthNanos).distinct().count() == 1;
        return new Analysis(
                Sums.all(parts, Analysis::jvms),
                Figures.merge(Sums.each(parts, Analysis::overall)),
                SchedulerSummary.group(Sums.all(parts, Analysis::schedulers)),
                oneWidth ? Sums.mergeBy(slices, Slice::offsetNanos, Slice::merge) : List.of(),
                Sums.all(parts, Analysis::warnings),
                Sums.all(parts, Analysis::notes).stream().distinct().toList());
    }
}
