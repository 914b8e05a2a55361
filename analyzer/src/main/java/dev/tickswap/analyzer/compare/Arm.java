package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Repeated runs of one configuration; there is at least one.
 *
 * @param options the agent options that the runs were made with, or {@link #NO_AGENT}; null if they are not known
 */
public record Arm(String label, @Nullable String options, List<Run> runs) {
    /** Stands for the options of an arm that runs without the agent. */
    public static final String NO_AGENT = "none";

    /** Every run of one arm is paired with every run of another, so the work grows with the square of this. */
    public static final int MAX_RUNS = 1_000;

    public boolean agentless() {
        return NO_AGENT.equals(options);
    }

    /** Whether its runs are slices of one JVM. */
    public boolean sliced() {
        return runs.get(0).block() != Run.ALONE;
    }

    /** Whether any executor or Timer did anything in it. */
    public boolean hasTimers() {
        return runs.stream().anyMatch(run -> run.work().operations() > 0);
    }

    public boolean hasFired() {
        return runs.stream().anyMatch(run -> run.work().fired() > 0);
    }

    /** The median of the runs that have this metric. */
    public OptionalLong median(Metric metric) {
        List<Long> figures = figures(metric);
        return figures.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Contrast.median(figures));
    }

    /** One figure for each run that has it. */
    List<Long> figures(Metric metric) {
        return runs.stream()
                .map(run -> run.figures().get(metric))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The work of the median run, by one measure. */
    public long typical(ToLongFunction<Run.Work> measure) {
        return Contrast.median(
                runs.stream().map(run -> measure.applyAsLong(run.work())).toList());
    }

    /** Every value that some run's conditions have. */
    public SortedSet<String> all(Function<Run.Conditions, Set<String>> part) {
        SortedSet<String> values = new TreeSet<>();
        runs.forEach(run -> values.addAll(part.apply(run.conditions())));
        return values;
    }

    /** The skew of every fire of every run: for drawing, never for a verdict. */
    public Distribution pooledSkew() {
        return Distribution.merge(runs.stream().map(Run::skew).toList());
    }

    /** {@code wanted}, numbered if it is taken. Two identical arms are a fair way to see how noisy a machine is. */
    public static String distinct(String wanted, String joiner, Collection<String> taken) {
        String name = wanted;
        for (int number = 2; taken.contains(name); number++) {
            name = wanted + joiner + number;
        }
        return name;
    }
}
