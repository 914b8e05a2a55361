package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Estimate;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.compare.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The names that {@code --fail-if} knows in a comparison. A gate passes only if it could be tried on every candidate.
 * The values come first and a lack last, since a gate stops at the first value for which it holds.
 */
final class ComparisonGates {
    private static final List<String> VERDICTS =
            Stream.of(Verdict.values()).map(Verdict::id).toList();

    private ComparisonGates() {}

    static FailIf<Comparison> names() {
        FailIf<Comparison> names = new FailIf<Comparison>().choice("verdict", VERDICTS, ComparisonGates::verdicts);
        for (Metric metric : Metric.values()) {
            Function<Comparison, Stream<? extends Number>> medians = comparison -> medians(comparison, metric);
            if (metric.isTime()) {
                names.duration(metric.id(), medians);
            } else {
                names.number(metric.id(), medians);
            }
            names.number(metric.id() + ".ratio", comparison -> ratios(comparison, metric));
            names.choice(metric.id() + ".verdict", VERDICTS, comparison -> verdicts(comparison, metric));
        }
        return names;
    }

    private static Stream<String> verdicts(Comparison comparison) {
        return then(
                comparison.allContrasts().map(contrast -> contrast.verdict().id()),
                () -> comparison.candidates().stream()
                        .flatMap(arm -> incomparable(comparison, arm).stream())
                        .findFirst()
                        .or(() -> tooFewRuns(comparison, Set.of(Metric.values()))));
    }

    private static Optional<String> tooFewRuns(Comparison comparison, Set<Metric> metrics) {
        return comparison.overall().contrasts().stream()
                .filter(contrast -> metrics.contains(contrast.metric()) && contrast.verdict() == Verdict.TOO_FEW_RUNS)
                .findFirst()
                .map(contrast -> "a verdict needs at least "
                        + comparison.overall().runsNeeded() + " " + comparison.unit() + "s in each arm");
    }

    private static Stream<String> verdicts(Comparison comparison, Metric metric) {
        return then(
                comparison
                        .allContrasts()
                        .filter(contrast -> contrast.metric() == metric)
                        .map(contrast -> contrast.verdict().id()),
                () -> uncompared(comparison, metric).or(() -> tooFewRuns(comparison, Set.of(metric))));
    }

    private static Stream<Long> medians(Comparison comparison, Metric metric) {
        List<Arm> gated = gated(comparison, metric);
        return then(
                gated.stream().flatMap(arm -> arm.median(metric).stream().boxed()),
                () -> gated.stream().flatMap(arm -> lack(arm, metric).stream()).findFirst());
    }

    private static Stream<Double> ratios(Comparison comparison, Metric metric) {
        List<Optional<Double>> ratios = comparison.overall().contrasts().stream()
                .filter(contrast -> contrast.metric() == metric)
                .map(ComparisonGates::ratio)
                .toList();
        return then(
                ratios.stream().flatMap(Optional::stream),
                () -> ratios.contains(Optional.<Double>empty())
                        ? Optional.of(metric.id() + " is 0 in some run of "
                                + comparison.baseline().label() + ", so it has no ratio; gate on " + metric.id()
                                + " or " + metric.id() + ".verdict")
                        : uncompared(comparison, metric));
    }

    private static Optional<Double> ratio(Contrast contrast) {
        if (contrast.estimate().scale() == Estimate.Scale.RATIO) {
            return Optional.of(contrast.estimate().value());
        }
        return contrast.baselineMedian() == 0 && contrast.candidateMedian() == 0 ? Optional.of(1.0) : Optional.empty();
    }

    /** An arm without the agent is not asked for what only the agent measures, unless there is no other. */
    private static List<Arm> gated(Comparison comparison, Metric metric) {
        List<Arm> able = comparison.candidates().stream()
                .filter(arm -> metric.ofProcess() || !arm.agentless())
                .toList();
        return able.isEmpty() ? comparison.candidates() : able;
    }

    private static Optional<String> uncompared(Comparison comparison, Metric metric) {
        return gated(comparison, metric).stream()
                .filter(arm -> comparison.overall().find(metric, arm).isEmpty())
                .findFirst()
                .map(arm -> lack(comparison.baseline(), metric)
                        .or(() -> lack(arm, metric))
                        .or(() -> incomparable(comparison, arm))
                        .orElse(arm.label() + " was not compared on " + metric.id()));
    }

    private static Optional<String> lack(Arm arm, Metric metric) {
        if (arm.median(metric).isPresent()) {
            return Optional.empty();
        }
        if (metric == Metric.ELAPSED) {
            return Optional.of("elapsed is measured only beside an arm none, and without --duration");
        }
        if (arm.agentless() && !metric.ofProcess()) {
            return Optional.of("the arm none has no agent to measure " + metric.id());
        }
        return Optional.of(
                metric.id().startsWith("skew") && !arm.hasFired()
                        ? "no timer fired in " + arm.label()
                        : arm.label() + " recorded nothing for " + metric.id());
    }

    /** Why no verdict on this candidate says anything of its timers. Two arms that only cancel are a fair match. */
    private static Optional<String> incomparable(Comparison comparison, Arm candidate) {
        Arm baseline = comparison.baseline();
        if (baseline.agentless() || candidate.agentless()) {
            return Optional.empty();
        }
        return Stream.of(baseline, candidate)
                .filter(arm -> !arm.hasTimers() || (!arm.hasFired() && (baseline.hasFired() || candidate.hasFired())))
                .findFirst()
                .map(arm -> "no timer fired in " + arm.label());
    }

    private static <V> Stream<V> then(Stream<V> values, Supplier<Optional<String>> lack) {
        return Stream.concat(values, lack.get().stream().map(reason -> {
            throw new FailIf.NothingToMeasure(reason);
        }));
    }
}
