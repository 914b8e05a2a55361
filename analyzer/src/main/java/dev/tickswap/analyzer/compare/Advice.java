package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Comparison.Table;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Answers "should I switch, and to what?" in one sentence. */
final class Advice {
    /** A smaller change can be beyond doubt, such as a queue of 1,001 against 1,000, and still be no reason to act. */
    private static final double WORTH_ACTING_ON = 0.05;

    private static final double LARGE_GAIN = 0.75;
    private static final Set<Metric> STEADY = Set.of(Metric.SKEW_P50, Metric.SKEW_P99, Metric.CPU);

    private final List<Arm> arms;
    private final String baseline;
    private final Table overall;
    private final List<SiteTable> sites;

    /** What one candidate surely gains and loses. */
    private record Balance(String candidate, List<Contrast> gains, List<Contrast> losses) {
        /** The product of the gains' ratios; the least is the best. */
        double remaining() {
            return gains.stream()
                    .filter(gain -> gain.estimate().scale() == Scale.RATIO)
                    .mapToDouble(gain -> gain.estimate().value())
                    .reduce(1, (one, other) -> one * other);
        }
    }

    Advice(List<Arm> arms, Table overall, List<SiteTable> sites) {
        this.arms = arms;
        this.baseline = arms.get(0).label();
        this.overall = overall;
        this.sites = sites;
    }

    /** {@code unfair} says that the arms differ in more than their options. */
    String sentence(boolean unfair) {
        if (arms.stream()
                .anyMatch(arm -> arm.runs().stream().allMatch(run -> run.sites().isEmpty()))) {
            return "There is nothing to decide: an arm recorded no ScheduledThreadPoolExecutor or Timer.";
        }
        String needed = "at least " + overall.runsNeeded() + " runs in each arm";
        if (overall.contrasts().stream().allMatch(contrast -> contrast.verdict() == Verdict.TOO_FEW_RUNS)) {
            return "These are too few runs for a verdict: repeat with " + needed + " before you decide.";
        }
        return decision()
                + (overall.lacksRuns() ? "; the undecided rows need " + needed : "")
                + (unfair ? "; but the arms are not alike, so read the warnings first." : ".");
    }

    private String decision() {
        Optional<Balance> best = best(overall);
        if (best.isPresent()) {
            Balance balance = best.get();
            String gains = " lowers " + changes(balance.gains());
            return balance.losses().isEmpty()
                    ? "Switch to " + balance.candidate() + ": it" + gains + localLoss(balance.candidate())
                    : "It is a trade: " + balance.candidate() + gains + " but raises " + changes(balance.losses())
                            + ", so leave " + baseline + " only if the gain matters more to you";
        }
        for (SiteTable site : sites) {
            Optional<Balance> local =
                    best(site.table()).filter(balance -> balance.losses().isEmpty());
            if (local.isPresent()) {
                return "Stay with " + baseline + " overall, but try "
                        + local.get().candidate()
                        + " in a config rule for the scheduler from " + site.createdAt() + ", where it lowers "
                        + changes(local.get().gains());
            }
        }
        return "Stay with " + baseline + ": no arm shows a gain of 5% or more in skew, CPU, pauses or queue size"
                + doubt();
    }

    /** An overall gain can hide a loss on a quiet scheduler that matters more. */
    private String localLoss(String candidate) {
        for (SiteTable site : sites) {
            List<Contrast> losses = notable(site.table(), candidate, Verdict.WORSE);
            if (!losses.isEmpty()) {
                return ", but mind the scheduler from " + site.createdAt() + ", where it raises " + changes(losses);
            }
        }
        return ", and shows no loss of 5% or more in skew, CPU, pauses or queue size";
    }

    /** No difference found is not the same as none there. The maximum and pauses are nearly always that noisy. */
    private String doubt() {
        return overall.contrasts().stream()
                .filter(contrast -> STEADY.contains(contrast.metric()))
                .filter(contrast -> contrast.estimate().leavesOpen(LARGE_GAIN))
                .findFirst()
                .map(contrast -> ", though the runs are too noisy to rule out a large one in "
                        + contrast.metric().id())
                .orElse("");
    }

    /** Among the candidates that gain anything: the one with the fewest losses, and then the greatest gain. */
    private Optional<Balance> best(Table table) {
        return balances(table).stream()
                .filter(balance -> !balance.gains().isEmpty())
                .min(Comparator.comparingInt(
                                (Balance balance) -> balance.losses().size())
                        .thenComparingDouble(Balance::remaining));
    }

    private List<Balance> balances(Table table) {
        return arms.stream()
                .skip(1)
                .map(arm -> new Balance(
                        arm.label(),
                        notable(table, arm.label(), Verdict.BETTER),
                        notable(table, arm.label(), Verdict.WORSE)))
                .toList();
    }

    private static List<Contrast> notable(Table table, String candidate, Verdict verdict) {
        return table.contrasts().stream()
                .filter(contrast -> contrast.candidate().equals(candidate) && contrast.verdict() == verdict)
                .filter(contrast -> contrast.metric().decidesAdvice())
                .filter(contrast -> contrast.estimate().scale() == Scale.DIFFERENCE
                        || Math.abs(contrast.estimate().value() - 1) >= WORTH_ACTING_ON)
                .toList();
    }

    private static String changes(List<Contrast> contrasts) {
        List<String> phrases = contrasts.stream().map(Advice::change).toList();
        int last = phrases.size() - 1;
        return last == 0 ? phrases.get(0) : String.join(", ", phrases.subList(0, last)) + " and " + phrases.get(last);
    }

    private static String change(Contrast contrast) {
        String metric = contrast.metric().id();
        double ratio = contrast.estimate().value();
        if (contrast.estimate().scale() == Scale.DIFFERENCE) {
            return metric;
        }
        return ratio >= 2
                ? String.format(Locale.ROOT, "%s %.1f-fold", metric, ratio)
                : String.format(Locale.ROOT, "%s by %s", metric, Units.percent(Math.abs(ratio - 1), 1));
    }
}
