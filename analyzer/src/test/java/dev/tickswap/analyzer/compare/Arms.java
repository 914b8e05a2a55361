package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** Builds an arm of made-up runs. Unless told otherwise, every figure of run {@code i} is 1,000,000 + 1,000 i. */
public final class Arms {
    /** The site that every arm has, with the figures of the whole run. */
    private static final String MAIN = "App.main:1";

    private final String label;
    private final Map<Metric, LongUnaryOperator> overall = steady();
    private final Map<String, Map<Metric, LongUnaryOperator>> sites = new HashMap<>(Map.of(MAIN, overall));
    private int runs = 10;
    private long added = 1_000;
    private String java = "17.0.1";
    private String collector = "G1";
    private Set<String> fallbacks = Set.of();
    private String options;
    private boolean sliced;
    private boolean metered;
    private boolean fires = true;
    private long elsewhere;
    private Set<String> unseen = Set.of();
    private int sample = 1;

    private Arms(String label) {
        this.label = label;
    }

    public static Arms named(String label) {
        return new Arms(label);
    }

    public static Arms withoutAgent() {
        return named(Arm.NO_AGENT).options(Arm.NO_AGENT).metered();
    }

    public static Comparison compare(Arms... arms) {
        return Comparer.compare(List.of(arms).stream().map(Arms::build).toList(), List.of());
    }

    public Arms runs(int runs) {
        this.runs = runs;
        return this;
    }

    public Arms slices(int slices) {
        sliced = true;
        return runs(slices);
    }

    public Arms options(String options) {
        this.options = options;
        return this;
    }

    /** As in an experiment in which some arm has no agent. */
    public Arms metered() {
        metered = true;
        return this;
    }

    public Arms neverFires() {
        fires = false;
        return without(Metric.SKEW_P50).without(Metric.SKEW_P99).without(Metric.SKEW_MAX);
    }

    Arms elsewhere(long operations, String facility) {
        elsewhere = operations;
        unseen = Set.of(facility);
        return this;
    }

    /** {@code figure} is given the number of the run. */
    public Arms with(Metric metric, LongUnaryOperator figure) {
        overall.put(metric, figure);
        return this;
    }

    public Arms times(Metric metric, double factor) {
        return with(metric, scaled(factor));
    }

    public Arms without(Metric metric) {
        overall.remove(metric);
        return this;
    }

    public Arms site(String createdAt) {
        sites.putIfAbsent(createdAt, steady());
        return this;
    }

    public Arms site(String createdAt, Metric metric, double factor) {
        return site(createdAt, metric, scaled(factor));
    }

    public Arms site(String createdAt, Metric metric, LongUnaryOperator figure) {
        site(createdAt).sites.get(createdAt).put(metric, figure);
        return this;
    }

    Arms sampled(int oneIn) {
        sample = oneIn;
        return this;
    }

    Arms noSites() {
        sites.clear();
        return this;
    }

    Arms added(long added) {
        this.added = added;
        return this;
    }

    Arms on(String java, String collector) {
        this.java = java;
        this.collector = collector;
        return this;
    }

    Arms fallback(String phrase) {
        fallbacks = Set.of(phrase);
        return this;
    }

    private Arm build() {
        return new Arm(
                label, options, IntStream.range(0, runs).mapToObj(this::run).toList());
    }

    private Run run(int number) {
        Map<Metric, Long> whole = figures(overall, number);
        if (!metered) {
            whole.remove(Metric.ELAPSED);
        }
        if (Arm.NO_AGENT.equals(options)) {
            return Run.withoutAgent(
                    label + number,
                    new Usage(whole.get(Metric.CPU), whole.get(Metric.GC_PAUSE), whole.get(Metric.ELAPSED)));
        }
        Map<String, Run.Site> runSites = new HashMap<>();
        sites.forEach((createdAt, sources) -> {
            Map<Metric, Long> figures = createdAt.equals(MAIN) ? new EnumMap<>(whole) : figures(sources, number);
            figures.keySet().removeIf(Metric::ofProcess);
            runSites.put(createdAt, new Run.Site("pool", createdAt, figures, added, added));
        });
        return new Run(
                whole,
                runSites,
                Distribution.EMPTY,
                new Run.Work(added, fires ? added : 0, 0, 0, 0, 5_000_000_000L, elsewhere),
                new Run.Conditions(
                        Set.of(label + number),
                        Set.of(label),
                        Set.of(java),
                        Set.of(collector),
                        Set.of("sample=" + sample),
                        fallbacks,
                        Set.of(),
                        unseen),
                List.of(),
                sliced ? Blocks.of(number + 1, runs) : Run.ALONE);
    }

    private static Map<Metric, Long> figures(Map<Metric, LongUnaryOperator> sources, int run) {
        Map<Metric, Long> figures = new EnumMap<>(Metric.class);
        sources.forEach((metric, source) -> figures.put(metric, source.applyAsLong(run)));
        return figures;
    }

    private static Map<Metric, LongUnaryOperator> steady() {
        Map<Metric, LongUnaryOperator> sources = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            sources.put(metric, scaled(1));
        }
        return sources;
    }

    private static LongUnaryOperator scaled(double factor) {
        return run -> Math.round((1_000_000 + 1_000 * run) * factor);
    }
}
