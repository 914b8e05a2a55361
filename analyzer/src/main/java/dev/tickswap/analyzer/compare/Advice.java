package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Comparison.Table;
import dev.tickswap.analyzer.compare.Contrast.Discount;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers "should I switch, and to what?" in one sentence, and then gives what speaks against that answer. */
final class Advice {
    private final List<Arm> arms;
    private final Arm baseline;
    private final List<Arm> candidates;
    private final Table overall;
    private final List<SiteTable> sites;
    private final Risks risks;

    /** {@code options} are those of the candidate that the text puts forward. */
    record Given(
            String text, @Nullable String options, @Nullable SiteTable onlyFor) {}

    /** {@code clause} has no full stop; {@code reasons} are sentences. */
    private record Decision(
            String clause,
            List<String> reasons,
            @Nullable String options,
            @Nullable SiteTable onlyFor) {
        Decision(String clause, List<String> reasons, @Nullable String options) {
            this(clause, reasons, options, null);
        }
    }

    /** What one candidate surely gains and loses. */
    private record Balance(Arm candidate, List<Contrast> gains, List<Contrast> losses) {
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
        this.baseline = arms.get(0);
        this.candidates = arms.stream().skip(1).filter(arm -> !arm.agentless()).toList();
        this.overall = overall;
        this.sites = sites;
        this.risks = new Risks(overall, sites);
    }

    /** {@code unfair} says that the arms differ in more than their options. */
    Given give(boolean unfair) {
        boolean choosesEngine = !baseline.agentless() && !candidates.isEmpty();
        Optional<String> obstacle = choosesEngine ? obstacle() : Optional.empty();
        if (obstacle.isPresent()) {
            return new Given("There is nothing to decide: " + obstacle.get() + ".", null, null);
        }
        String units = baseline.sliced() ? "slices" : "runs";
        String needed = "at least " + overall.runsNeeded() + " " + units + " in each arm";
        if (overall.contrasts().stream().allMatch(contrast -> contrast.verdict() == Verdict.TOO_FEW_RUNS)) {
            return new Given(
                    "These are too few " + units + " for a verdict: repeat with " + needed + " before you decide."
                            + risks.largestUnprovenRise(candidates)
                                    .map(rise -> " So far, " + name(rise.arm()) + " raises " + rise.text()
                                            + ", which may be noise.")
                                    .orElse(""),
                    null,
                    null);
        }
        Decision decision = choosesEngine ? decide() : price();
        List<String> sentences = new ArrayList<>();
        sentences.add(decision.clause()
                + (overall.lacksRuns() ? "; the undecided rows need " + needed : "")
                + (unfair ? "; but the arms are not alike, so read the warnings first." : "."));
        sentences.addAll(decision.reasons());
        if (choosesEngine && arms.stream().anyMatch(Arm::agentless)) {
            sentences.add(price().clause() + ".");
        }
        return new Given(String.join(" ", sentences), decision.options(), decision.onlyFor());
    }

    private Optional<String> obstacle() {
        List<Arm> recorded = arms.stream().filter(arm -> !arm.agentless()).toList();
        if (recorded.stream()
                .anyMatch(arm -> arm.runs().stream().allMatch(run -> run.sites().isEmpty()))) {
            return Optional.of("an arm recorded no ScheduledThreadPoolExecutor or Timer");
        }
        return recorded.stream()
                .filter(Arm::hasFired)
                .findFirst()
                .flatMap(busy -> recorded.stream()
                        .filter(arm -> !arm.hasFired())
                        .findFirst()
                        .map(idle -> "timers fired in " + busy.label() + " and none in " + idle.label()));
    }

    /** What having the agent at all does, from the pairs of arms of which one lacks it. */
    private Decision price() {
        List<Arm> others = arms.stream()
                .skip(1)
                .filter(arm -> baseline.agentless() || arm.agentless())
                .toList();
        String effects = others.stream()
                .map(arm -> (arm.agentless() ? "running without the agent" : name(arm)) + " "
                        + effect(balance(overall, arm)))
                .collect(Collectors.joining("; "));
        List<Contrast> rows = others.stream().flatMap(overall::of).toList();
        return new Decision(
                "The agent's price, against " + (baseline.agentless() ? "running without it" : name(baseline)) + ": "
                        + effects,
                Changes.discounted(rows, Verdict.WORSE),
                null);
    }

    private static String effect(Balance balance) {
        List<String> parts = new ArrayList<>();
        if (!balance.losses().isEmpty()) {
            parts.add("raises " + Changes.amounts(balance.losses()));
        }
        if (!balance.gains().isEmpty()) {
            parts.add("lowers " + Changes.amounts(balance.gains()));
        }
        return parts.isEmpty() ? "shows no change of 5% or more beyond the noise" : String.join(", and ", parts);
    }

    private Decision decide() {
        Optional<Balance> best = best(overall);
        if (best.isPresent()) {
            return change(best.get());
        }
        for (SiteTable site : sites) {
            Optional<Balance> local =
                    best(site.table()).filter(balance -> balance.losses().isEmpty());
            if (local.isPresent()) {
                Arm arm = local.get().candidate();
                List<String> reasons = new ArrayList<>(largestLoss(candidates));
                reasons.addAll(new Risks(site.table(), List.of()).openLosses(arm));
                reasons.addAll(Changes.discounted(site.table().of(arm).toList(), Verdict.WORSE));
                return new Decision(
                        "Stay with " + name(baseline) + " overall, but try " + name(arm)
                                + (site.createdAt().equals(Event.UNKNOWN)
                                        ? " with swap --scheduler"
                                        : " in a config rule")
                                + " for " + Changes.scheduler(site) + ", where it lowers "
                                + Changes.amounts(local.get().gains()),
                        reasons,
                        arm.options(),
                        site);
            }
        }
        return stay();
    }

    private Decision change(Balance balance) {
        Arm arm = balance.candidate();
        String gains = " lowers " + Changes.amounts(balance.gains());
        List<String> open = risks.openLosses(arm);
        Optional<Risks.Rise> local = risks.largestLoss(List.of(arm)).filter(rise -> rise.site() != null);
        String mind = local.flatMap(rise -> Optional.ofNullable(rise.site()))
                .map(site -> ", but mind " + Changes.scheduler(site) + ", where it raises "
                        + Changes.amounts(balance(site.table(), arm).losses()))
                .orElse(open.isEmpty() ? ", and shows no loss that counts" : "");
        String clause = balance.losses().isEmpty()
                ? "Switch to " + name(arm) + ": it" + gains + mind
                : "It is a trade: " + name(arm) + gains + " but raises " + Changes.amounts(balance.losses())
                        + ", so leave " + name(baseline) + " only if the gain matters more to you";
        List<String> reasons = new ArrayList<>(open);
        reasons.addAll(rivals(balance));
        risks.largestLoss(candidates)
                .filter(rise -> !rise.arm().label().equals(arm.label())
                        || (rise.site() != null && !balance.losses().isEmpty()))
                .ifPresent(rise -> reasons.add(largest(rise)));
        List<Contrast> rows = Stream.concat(Stream.of(overall), sites.stream().map(SiteTable::table))
                .flatMap(table -> table.of(arm))
                .toList();
        // A metric that counts in one table is not said to be of no account because of another.
        Set<Metric> counted = rows.stream()
                .filter(row -> row.counts() && row.verdict() == Verdict.WORSE)
                .map(Contrast::metric)
                .collect(Collectors.toSet());
        reasons.addAll(Changes.discounted(
                rows.stream().filter(row -> !counted.contains(row.metric())).toList(), Verdict.WORSE));
        return new Decision(clause, reasons, arm.options());
    }

    /** Why each other candidate that gains is not the one put forward, in the terms of {@link #best}. */
    private List<String> rivals(Balance chosen) {
        return candidates.stream()
                .filter(arm -> !arm.label().equals(chosen.candidate().label()))
                .map(arm -> balance(overall, arm))
                .filter(rival -> !rival.gains().isEmpty())
                .map(rival -> name(rival.candidate()) + " also lowers " + Changes.amounts(rival.gains()) + ", but "
                        + (rival.losses().size() > chosen.losses().size()
                                ? "it raises " + Changes.amounts(rival.losses())
                                : "that is " + (rival.remaining() > chosen.remaining() ? "less" : "no more")
                                        + " in all; the two were not tested against each other")
                        + ".")
                .toList();
    }

    private List<String> largestLoss(List<Arm> among) {
        return risks.largestLoss(among).map(this::largest).stream().toList();
    }

    private String largest(Risks.Rise rise) {
        return "The largest regression: " + name(rise.arm()) + " raises " + rise.text() + ".";
    }

    private Decision stay() {
        List<Contrast> rows = candidates.stream().flatMap(overall::of).toList();
        List<String> reasons = new ArrayList<>(largestLoss(candidates));
        reasons.addAll(Changes.discounted(rows, Verdict.BETTER));
        rows.stream()
                .filter(row -> row.metric().decidesAdvice() && row.discount().equals(Optional.of(Discount.NOISE)))
                .filter(row -> row.estimate().value() < 1)
                .min(Comparator.comparingDouble(row -> row.estimate().value()))
                .ifPresent(row -> reasons.add(String.format(
                        Locale.ROOT,
                        "Even the %.2fx in %s under %s is within the noise.",
                        row.estimate().value(),
                        row.metric().id(),
                        row.candidate())));
        return new Decision(
                "Stay with " + name(baseline)
                        + ": no arm shows a gain that is both beyond the noise and large enough to matter"
                        + Risks.openGains(rows),
                reasons,
                null);
    }

    /** Among the candidates that gain anything: the one with the fewest losses, and then the greatest gain. */
    private Optional<Balance> best(Table table) {
        return candidates.stream()
                .map(arm -> balance(table, arm))
                .filter(balance -> !balance.gains().isEmpty())
                .min(Comparator.comparingInt(
                                (Balance balance) -> balance.losses().size())
                        .thenComparingDouble(Balance::remaining));
    }

    private static Balance balance(Table table, Arm arm) {
        List<Contrast> counting = table.of(arm).filter(Contrast::counts).toList();
        return new Balance(
                arm,
                counting.stream().filter(row -> row.verdict() == Verdict.BETTER).toList(),
                counting.stream().filter(row -> row.verdict() == Verdict.WORSE).toList());
    }

    /** An arm by its options, which can be copied, unless they do not tell it from another. */
    private String name(Arm arm) {
        String options = arm.options();
        if (options == null
                || options.equals(arm.label())
                || arms.stream()
                                .filter(other -> options.equals(other.options()))
                                .count()
                        > 1) {
            return arm.label();
        }
        return options + " (" + arm.label() + ")";
    }
}
