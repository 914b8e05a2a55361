package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Estimate.Interval;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;
import org.apache.commons.statistics.inference.MannWhitneyUTest;

/**
 * The Mann-Whitney test, turned into an interval (Hodges-Lehmann).
 *
 * <p>Every candidate run is paired with every baseline run. The estimate is the median of the pairs' ratios, and the
 * interval is what is left of them once the test's critical count is cut from each end. Ties only widen its coverage.
 *
 * <p>A t-test would give verdicts from fewer runs, but only by assuming a bell curve, which the maximum and the tail
 * of a latency do not follow; and one run on a disturbed machine would hide a real difference.
 */
final class RankTest {
    private final double alpha;
    private final Map<Sizes, Integer> criticalCounts = new HashMap<>();

    private record Sizes(int baseline, int candidate) {}

    /** {@code alpha} is the chance that one estimate finds a difference between identical arms. */
    RankTest(double alpha) {
        this.alpha = alpha;
    }

    /** Each array holds one value for each run, none negative, and is not empty. */
    Estimate estimate(double[] baseline, double[] candidate) {
        Scale scale = Arrays.stream(baseline).allMatch(value -> value > 0) ? Scale.RATIO : Scale.DIFFERENCE;
        double[] pairs = Arrays.stream(baseline)
                .flatMap(base ->
                        Arrays.stream(candidate).map(value -> scale == Scale.RATIO ? value / base : value - base))
                .sorted()
                .toArray();
        int cut = criticalCounts.computeIfAbsent(new Sizes(baseline.length, candidate.length), this::criticalCount);
        Interval interval = cut < 0 ? null : new Interval(pairs[cut], pairs[pairs.length - 1 - cut]);
        return new Estimate(scale, median(pairs), interval);
    }

    /** The fewest runs in each arm with which any outcome could be significant. */
    int runsNeeded() {
        int runs = 2;
        while (!significant(new Sizes(runs, runs), 0)) {
            runs++;
        }
        return runs;
    }

    static double median(double[] values) {
        return Median.withDefaults().withCopy(true).evaluate(values);
    }

    /** The greatest U that is significant, or -1 if not even 0 is. */
    private int criticalCount(Sizes sizes) {
        int significant = -1;
        int notSignificant = (sizes.baseline() * sizes.candidate() + 1) / 2;
        while (notSignificant - significant > 1) {
            int middle = (significant + notSignificant) / 2;
            if (significant(sizes, middle)) {
                significant = middle;
            } else {
                notSignificant = middle;
            }
        }
        return significant;
    }

    /** The library tests samples and has no table of U, so this makes up samples without ties whose U is {@code u}. */
    private boolean significant(Sizes sizes, int u) {
        double[] baseline =
                IntStream.range(0, sizes.baseline()).asDoubleStream().toArray();
        double[] candidate = new double[sizes.candidate()];
        int left = u;
        for (int i = 0; i < candidate.length; i++) {
            int beaten = Math.min(left, baseline.length);
            candidate[i] = beaten - (i + 1.0) / (candidate.length + 1);
            left -= beaten;
        }
        return MannWhitneyUTest.withDefaults().test(candidate, baseline).getPValue() <= alpha;
    }
}
