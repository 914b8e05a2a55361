package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.analysis.Distribution;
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

    private Arms(String label) {
        this.label = label;
    }

    public static Arms named(String label) {
        return new Arms(label);
    }

    public static Comparison compare(Arms... arms) {
        return Comparer.compare(List.of(arms).stream().map(Arms::build).toList(), List.of());
    }

    public Arms runs(int runs) {
        this.runs = runs;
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
        return new Arm(label, IntStream.range(0, runs).mapToObj(this::run).toList());
    }

    private Run run(int number) {
        Map<Metric, Long> whole = figures(overall, number);
        Map<String, Run.Site> runSites = new HashMap<>();
        sites.forEach((createdAt, sources) -> {
            Map<Metric, Long> figures = createdAt.equals(MAIN) ? new EnumMap<>(whole) : figures(sources, number);
            figures.keySet().removeAll(Set.of(Metric.CPU, Metric.GC_PAUSE));
            runSites.put(createdAt, new Run.Site("pool", figures, added));
        });
        return new Run(
                whole,
                runSites,
                Distribution.EMPTY,
                new Run.Work(added, added, 0, 0, 0, 5_000_000_000L),
                new Run.Conditions(
                        Set.of(label + number), Set.of(label), Set.of(java), Set.of(collector), Set.of(), fallbacks),
                List.of());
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
