package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.Optional;

/**
 * One candidate against the baseline on one metric, with each run's figure.
 *
 * @param callsPerSecond the baseline's schedules and cancels, on the schedulers that are compared
 */
public record Contrast(
        String candidate,
        Metric metric,
        List<Long> baselineRuns,
        List<Long> candidateRuns,
        Estimate estimate,
        double callsPerSecond) {
    /** A smaller change can be beyond doubt, such as a queue of 1,001 against 1,000, and still be no reason to act. */
    private static final double WORTH_ACTING_ON = 0.05;

    /** A thousandth of a core. */
    private static final double LEAST_CALL_NANOS_PER_SECOND = 1e6;

    /** Why the advice passes over a row that looks like a gain or a loss. */
    enum Discount {
        NOISE,
        ONLY_EXPLAINS,
        FEW_CALLS,
        SMALL
    }

    public long baselineMedian() {
        return median(baselineRuns);
    }

    public long candidateMedian() {
        return median(candidateRuns);
    }

    public Verdict verdict() {
        return estimate.verdict();
    }

    /** Whether the advice takes it for a gain or a loss. */
    public boolean counts() {
        return verdict().isSure() && discount().isEmpty();
    }

    /** A few words on why it does not count although it looks as if it should; else empty. */
    public String remark() {
        return discount()
                .map(discount -> switch (discount) {
                    case NOISE -> "within the noise";
                    case ONLY_EXPLAINS -> "its cost is already in skew and cpu";
                    case FEW_CALLS -> "too little at " + callRate();
                    case SMALL -> "under 5%";
                })
                .orElse("");
    }

    Optional<Discount> discount() {
        boolean small = estimate.scale() == Scale.RATIO && Math.abs(estimate.value() - 1) < WORTH_ACTING_ON;
        if (!verdict().isSure()) {
            boolean looksChanged = verdict() == Verdict.NO_DIFFERENCE && estimate.scale() == Scale.RATIO && !small;
            return looksChanged ? Optional.of(Discount.NOISE) : Optional.empty();
        }
        if (!metric.decidesAdvice()) {
            return Optional.of(Discount.ONLY_EXPLAINS);
        }
        if (small) {
            return Optional.of(Discount.SMALL);
        }
        return metric == Metric.CALL_COST && callNanosPerSecond() < LEAST_CALL_NANOS_PER_SECOND
                ? Optional.of(Discount.FEW_CALLS)
                : Optional.empty();
    }

    /** How many times the baseline's figure a value of the estimate stands for, also where it is a difference. */
    double asRatio(double value) {
        // Against a baseline of next to nothing, a millisecond or a thousand timers count as a doubling.
        return estimate.scale() == Scale.RATIO
                ? value
                : 1 + value / (double) Math.max(baselineMedian(), metric.isTime() ? 1_000_000 : 1_000);
    }

    /** Whether no difference was shown, and yet the interval reaches this ratio, which would count. */
    boolean leavesOpen(double ratio) {
        Estimate.Interval interval = estimate.interval();
        if (interval == null || verdict() != Verdict.NO_DIFFERENCE || !metric.decidesAdvice()) {
            return false;
        }
        double furthest = asRatio(ratio > 1 ? interval.high() : interval.low());
        double callNanos = Math.abs(furthest - 1) * (double) baselineMedian() * callsPerSecond;
        return (ratio > 1 ? furthest >= ratio : furthest <= ratio)
                && (metric != Metric.CALL_COST || callNanos >= LEAST_CALL_NANOS_PER_SECOND);
    }

    /** For {@code call.cost}: the time that the application's threads gain or lose each second. */
    double callNanosPerSecond() {
        double perCall =
                estimate.scale() == Scale.RATIO ? (estimate.value() - 1) * (double) baselineMedian() : estimate.value();
        return Math.abs(perCall) * callsPerSecond;
    }

    /** As {@code 100,000 calls a second}. */
    String callRate() {
        return (callsPerSecond < 1
                        ? Units.decimal(callsPerSecond) + " calls"
                        : Units.count(Math.round(callsPerSecond), "call"))
                + " a second";
    }

    static long median(List<Long> figures) {
        return Math.round(RankTest.median(asArray(figures)));
    }

    static double[] asArray(List<Long> figures) {
        return figures.stream().mapToDouble(Long::doubleValue).toArray();
    }
}
