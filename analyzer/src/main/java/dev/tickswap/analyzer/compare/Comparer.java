package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Comparison.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns arms into a {@link Comparison}.
 *
 * <p>Identical arms may show any winner at all, overall or at any site, in 5% of comparisons. That chance is shared out
 * among the contrasts (Bonferroni). Holm's method would find a little more, but has no intervals that match its
 * verdicts. Overall contrasts have a share of their own, so that an application's many schedulers cannot blunt them.
 */
public final class Comparer {
    private static final double OVERALL_ALPHA = 0.04;
    private static final double SITES_ALPHA = 0.01;

    /** With more, the default ten runs would hardly decide anything at any site. */
    static final int MAX_SITES = 20;

    private final List<Arm> arms;
    private final Arm baseline;
    private final List<Arm> candidates;

    /** Recordings of format 1 have no call costs, and their verdicts must not pay for a test that is not made. */
    private final boolean callsTimed;

    /** The part of a run that a table is about, if the run has it. */
    private interface Scope extends Function<Run, Optional<Run.Site>> {}

    private Comparer(List<Arm> arms) {
        this.arms = arms;
        this.baseline = arms.get(0);
        this.candidates = arms.subList(1, arms.size());
        this.callsTimed = runs().anyMatch(run -> run.figures().containsKey(Metric.CALL_COST));
    }

    /** Compares two or more arms with distinct labels. {@code earlierWarnings} are about runs that were left out. */
    public static Comparison compare(List<Arm> arms, List<String> earlierWarnings) {
        return new Comparer(arms).compare(earlierWarnings);
    }

    /** The fewest runs, or slices, that can give an overall verdict on arms with these options. */
    public static int runsNeeded(List<String> options, boolean sliced) {
        long tests = options.stream()
                .skip(1)
                .flatMap(other -> metrics(Arm.NO_AGENT.equals(options.get(0)) || Arm.NO_AGENT.equals(other), true))
                .count();
        return new RankTest(OVERALL_ALPHA / (double) tests).runsNeeded(sliced);
    }

    private static Stream<Metric> metrics(boolean agentless, boolean callsTimed) {
        return Stream.of(Metric.values())
                .filter(metric -> agentless
                        ? metric.ofProcess()
                        : metric != Metric.ELAPSED && (callsTimed || metric != Metric.CALL_COST));
    }

    /** The metrics on which a candidate is set against the baseline. */
    private Stream<Metric> metrics(Arm candidate) {
        return metrics(baseline.agentless() || candidate.agentless(), callsTimed);
    }

    private Comparison compare(List<String> earlierWarnings) {
        List<Metric> tests = candidates.stream().flatMap(this::metrics).toList();
        RankTest overallTest = new RankTest(OVERALL_ALPHA / tests.size());
        Table overall = table(overallTest, run -> Optional.of(run.whole()));

        List<String> sites =
                baseline.agentless() || candidates.stream().allMatch(Arm::agentless) ? List.of() : sitesByActivity();
        List<String> shared = sites.stream().filter(this::canBeCompared).toList();
        List<String> tested = shared.stream().limit(MAX_SITES).toList();
        long testsPerSite = tests.stream().filter(metric -> !metric.ofProcess()).count();
        // A lone site repeats the overall figures: it is no new test, and must not get other verdicts.
        RankTest siteTest = sites.size() == 1 || tested.isEmpty()
                ? overallTest
                : new RankTest(SITES_ALPHA / (double) (testsPerSite * tested.size()));
        List<SiteTable> siteTables =
                tested.stream().map(site -> siteTable(siteTest, site)).toList();

        List<String> unfair = Fairness.check(arms);
        List<String> warnings = new ArrayList<>(earlierWarnings);
        runs().forEach(run -> warnings.addAll(run.warnings()));
        warnings.addAll(unfair);
        warnings.addAll(gaps());
        List<String> unmatched =
                sites.stream().filter(site -> !canBeCompared(site)).toList();
        if (!unmatched.isEmpty()) {
            warnings.add("schedulers from " + unmatched.get(0)
                    + (unmatched.size() > 1 ? " and " + (unmatched.size() - 1) + " more sites" : "")
                    + " are not in both the baseline and a candidate, so they count only in the overall figures");
        }
        if (shared.size() > tested.size()) {
            warnings.add("only the busiest " + MAX_SITES + " of " + shared.size()
                    + " creation sites are compared one by one; the overall figures cover them all");
        }
        Advice.Given advice = new Advice(arms, overall, siteTables).give(!unfair.isEmpty());
        return new Comparison(
                arms, overall, siteTables, List.copyOf(warnings), advice.text(), advice.options(), advice.onlyFor());
    }

    private SiteTable siteTable(RankTest test, String key) {
        Scope scope = run -> Optional.ofNullable(run.sites().get(key));
        Run.Site site =
                runs().flatMap(run -> scope.apply(run).stream()).findFirst().orElseThrow();
        return new SiteTable(site.createdAt(), site.name(), table(test, scope));
    }

    private Table table(RankTest test, Scope scope) {
        double callsPerSecond = callsPerSecond(scope);
        List<Contrast> contrasts = new ArrayList<>();
        for (Metric metric : Metric.values()) {
            Map<Integer, List<Long>> base = byBlock(baseline, scope, metric);
            for (Arm arm : candidates) {
                Map<Integer, List<Long>> other = byBlock(arm, scope, metric);
                List<RankTest.Block> blocks = new ArrayList<>();
                base.forEach((block, figures) -> Optional.ofNullable(other.get(block))
                        .ifPresent(paired ->
                                blocks.add(new RankTest.Block(Contrast.asArray(figures), Contrast.asArray(paired)))));
                // A worker that has nothing to run sleeps well, which is no merit of its engine.
                boolean idle = metric == Metric.WAKEUPS && arm.hasFired() != baseline.hasFired();
                if (!blocks.isEmpty() && !idle && metrics(arm).anyMatch(metric::equals)) {
                    contrasts.add(new Contrast(
                            arm.label(), metric, all(base), all(other), test.estimate(blocks), callsPerSecond));
                }
            }
        }
        return new Table(List.copyOf(contrasts), test.runsNeeded(baseline.sliced()));
    }

    /** The figure of each run that has it. */
    private static Map<Integer, List<Long>> byBlock(Arm arm, Scope scope, Metric metric) {
        Map<Integer, List<Long>> blocks = new TreeMap<>();
        for (Run run : arm.runs()) {
            scope.apply(run)
                    .map(site -> site.figures().get(metric))
                    .ifPresent(figure -> blocks.computeIfAbsent(run.block(), unused -> new ArrayList<>())
                            .add(figure));
        }
        return blocks;
    }

    private static List<Long> all(Map<Integer, List<Long>> blocks) {
        return blocks.values().stream().flatMap(List::stream).toList();
    }

    private double callsPerSecond(Scope scope) {
        return RankTest.median(baseline.runs().stream()
                .mapToDouble(run -> 1e9
                        * scope.apply(run).map(Run.Site::calls).orElse(0L)
                        / Math.max(1, run.work().lengthNanos()))
                .toArray());
    }

    /** A warning for each arm in which some run could not give some metric. */
    private List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        for (Arm arm : arms) {
            List<String> lacking = metrics(arm.agentless(), callsTimed)
                    .filter(metric -> metric != Metric.ELAPSED
                            && arm.figures(metric).size() < arm.runs().size())
                    .map(Metric::id)
                    .toList();
            if (!lacking.isEmpty()) {
                gaps.add("runs of " + arm.label() + " recorded nothing for " + String.join(", ", lacking)
                        + ", and are left out of those comparisons");
            }
        }
        return gaps;
    }

    private List<String> sitesByActivity() {
        Map<String, Long> operations = new HashMap<>();
        runs().forEach(run -> run.sites().forEach((key, site) -> operations.merge(key, site.operations(), Long::sum)));
        return operations.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private boolean canBeCompared(String key) {
        return has(baseline, key) && candidates.stream().anyMatch(arm -> has(arm, key));
    }

    private static boolean has(Arm arm, String key) {
        return arm.runs().stream().anyMatch(run -> run.sites().containsKey(key));
    }

    private Stream<Run> runs() {
        return arms.stream().flatMap(arm -> arm.runs().stream());
    }
}
