package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one run measured after its warm-up, over all its JVMs. However many events it holds, it is one sample.
 *
 * @param figures lacks a metric that the recording cannot give, such as skew when nothing fired
 * @param sites its executors and Timers, by the place that created them
 * @param block for a slice of one JVM, the number of the group that it was shuffled in, from 1; else {@link #ALONE}
 */
public record Run(
        Map<Metric, Long> figures,
        Map<String, Site> sites,
        Distribution skew,
        Work work,
        Conditions conditions,
        List<String> warnings,
        int block) {
    /** The block of a run that had its JVMs to itself. */
    public static final int ALONE = 0;

    /** A run of which nothing was recorded. {@code name} tells it from all others. */
    public static Run withoutAgent(String name, Usage usage) {
        Conditions conditions =
                new Conditions(Set.of(name), Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of());
        return new Run(
                usage.figures(),
                Map.of(),
                Distribution.EMPTY,
                new Work(0, 0, 0, 0, 0, 0, 0),
                conditions,
                List.of(),
                ALONE);
    }

    /** The same, with the process's figures as they were measured from outside it. */
    public Run with(Usage usage) {
        Map<Metric, Long> all = new HashMap<>(figures);
        all.keySet().removeIf(Metric::ofProcess);
        all.putAll(usage.figures());
        return new Run(all, sites, skew, work, conditions, warnings, block);
    }

    Run inBlock(int number) {
        return new Run(figures, sites, skew, work, conditions, warnings, number);
    }

    /** All its schedulers as one. */
    Site whole() {
        return new Site("", "", figures, work.operations(), work.added() + work.cancelled());
    }

    /** The schedulers made at one place. {@code calls} are their adds and cancels; {@code operations} has fires too. */
    public record Site(String name, String createdAt, Map<Metric, Long> figures, long operations, long calls) {}

    /** How much the run did. {@code elsewhere} counts the adds, fires and cancels that no engine can change. */
    public record Work(
            long added, long fired, long cancelled, long cascades, long moved, long lengthNanos, long elsewhere) {
        /** The adds, fires and cancels of executors and Timers. */
        public long operations() {
            return added + fired + cancelled;
        }
    }

    /**
     * What it ran on.
     *
     * @param jvms tells its recordings from all others, whatever their files are called
     * @param fallbacks a phrase for each site that did not get the engine asked for
     * @param swapped a phrase for each site whose engine or policy changed within the run
     * @param unseen timer facilities in use that the recording lacks
     */
    public record Conditions(
            Set<String> jvms,
            Set<String> options,
            Set<String> javaVersions,
            Set<String> collectors,
            Set<String> sampling,
            Set<String> fallbacks,
            Set<String> swapped,
            Set<String> unseen) {}
}
