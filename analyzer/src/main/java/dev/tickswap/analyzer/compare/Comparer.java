package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Comparison.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** All but {@code cpu} and {@code gc.pause}, which belong to the process. */
    private static final int SITE_METRICS = Metric.values().length - 2;

    private final List<Arm> arms;
    private final List<Arm> candidates;

    private Comparer(List<Arm> arms) {
        this.arms = arms;
        this.candidates = arms.subList(1, arms.size());
    }

    /** Compares two or more arms with distinct labels. {@code earlierWarnings} are about runs that were left out. */
    public static Comparison compare(List<Arm> arms, List<String> earlierWarnings) {
        return new Comparer(arms).compare(earlierWarnings);
    }

    /** The fewest runs in each of this many arms that can give an overall verdict. */
    public static int runsNeeded(int arms) {
        return overallTest(arms).runsNeeded();
    }

    private static RankTest overallTest(int arms) {
        return new RankTest(OVERALL_ALPHA / (Metric.values().length * (arms - 1)));
    }

    private Comparison compare(List<String> earlierWarnings) {
        RankTest overallTest = overallTest(arms.size());
        Table overall = table(overallTest, Run::figures);

        List<String> sites = sitesByActivity();
        List<String> shared = sites.stream().filter(this::canBeCompared).toList();
        List<String> tested = shared.stream().limit(MAX_SITES).toList();
        // A lone site repeats the overall figures: it is no new test, and must not get other verdicts.
        RankTest siteTest = sites.size() == 1 || tested.isEmpty()
                ? overallTest
                : new RankTest(SITES_ALPHA / (SITE_METRICS * candidates.size() * tested.size()));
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
        String advice = new Advice(arms, overall, siteTables).sentence(!unfair.isEmpty());
        return new Comparison(arms, overall, siteTables, List.copyOf(warnings), advice);
    }

    private SiteTable siteTable(RankTest test, String createdAt) {
        String name = runs().map(run -> run.sites().get(createdAt))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow()
                .name();
        return new SiteTable(createdAt, name, table(test, run -> {
            Run.Site site = run.sites().get(createdAt);
            return site == null ? Map.of() : site.figures();
        }));
    }

    private Table table(RankTest test, Function<Run, Map<Metric, Long>> figuresOf) {
        List<Contrast> contrasts = new ArrayList<>();
        for (Metric metric : Metric.values()) {
            List<Long> baseline = arms.get(0).figures(figuresOf, metric);
            for (Arm arm : candidates) {
                List<Long> candidate = arm.figures(figuresOf, metric);
                if (!baseline.isEmpty() && !candidate.isEmpty()) {
                    Estimate estimate = test.estimate(Contrast.asArray(baseline), Contrast.asArray(candidate));
                    contrasts.add(new Contrast(arm.label(), metric, baseline, candidate, estimate));
                }
            }
        }
        return new Table(List.copyOf(contrasts), test.runsNeeded());
    }

    /** A warning for each arm in which some run could not give some metric. */
    private List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        for (Arm arm : arms) {
            List<String> lacking = Stream.of(Metric.values())
                    .filter(metric -> arm.figures(Run::figures, metric).size()
                            < arm.runs().size())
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
        Map<String, Long> timers = new HashMap<>();
        runs().forEach(run ->
                run.sites().forEach((createdAt, site) -> timers.merge(createdAt, site.timers(), Long::sum)));
        return timers.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private boolean canBeCompared(String createdAt) {
        return has(arms.get(0), createdAt) && candidates.stream().anyMatch(arm -> has(arm, createdAt));
    }

    private static boolean has(Arm arm, String createdAt) {
        return arm.runs().stream().anyMatch(run -> run.sites().containsKey(createdAt));
    }

    private Stream<Run> runs() {
        return arms.stream().flatMap(arm -> arm.runs().stream());
    }
}
