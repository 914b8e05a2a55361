package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.compare.Estimate.Interval;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;
import org.apache.commons.statistics.inference.MannWhitneyUTest;

/**
 * The Mann-Whitney test, turned into an interval (Hodges-Lehmann).
 *
 * <p>Every candidate run is paired with every baseline run of its block. The estimate is the median of the pairs'
 * ratios, and the interval is what is left of them once the test's critical count is cut from each end. Ties only widen
 * its coverage. Separate runs are all one block. Slices of one JVM come in several, for the reasons that {@link Blocks}
 * gives, and the test then adds up each block's count (the stratified form of the test).
 *
 * <p>A t-test would give verdicts from fewer runs, but only by assuming a bell curve, which the maximum and the tail
 * of a latency do not follow; and one run on a disturbed machine would hide a real difference.
 */
final class RankTest {
    private final double alpha;
    private final Map<List<Sizes>, Integer> criticalCounts = new HashMap<>();

    /** Runs that are compared with each other. Each array holds one value for each, none negative, and is not empty. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(double[] baseline, double[] candidate) {}

    private record Sizes(int baseline, int candidate) {}

    /** {@code alpha} is the chance that one estimate finds a difference between identical arms. */
    RankTest(double alpha) {
        this.alpha = alpha;
    }

    /** There is at least one block. */
    Estimate estimate(List<Block> blocks) {
        Scale scale = blocks.stream()
                        .flatMapToDouble(block -> Arrays.stream(block.baseline()))
                        .allMatch(value -> value > 0)
                ? Scale.RATIO
                : Scale.DIFFERENCE;
        double[] pairs = blocks.stream()
                .flatMapToDouble(block -> Arrays.stream(block.baseline())
                        .flatMap(base -> Arrays.stream(block.candidate())
                                .map(value -> scale == Scale.RATIO ? value / base : value - base)))
                .sorted()
                .toArray();
        int cut = criticalCount(blocks.stream()
                .map(block -> new Sizes(block.baseline().length, block.candidate().length))
                .toList());
        Interval interval = cut < 0 ? null : new Interval(pairs[cut], pairs[pairs.length - 1 - cut]);
        return new Estimate(scale, median(pairs), interval);
    }

    /** The fewest runs, or slices, in each arm with which any outcome could be significant. */
    int runsNeeded(boolean sliced) {
        int runs = 2;
        while (criticalCount((sliced ? Blocks.sizes(runs) : List.of(runs))
                        .stream().map(size -> new Sizes(size, size)).toList())
                < 0) {
            runs++;
        }
        return runs;
    }

    static double median(double[] values) {
        return Median.withDefaults().withCopy(true).evaluate(values);
    }

    /** The greatest U that is significant, or -1 if not even 0 is. */
    private int criticalCount(List<Sizes> blocks) {
        return criticalCounts.computeIfAbsent(blocks, all -> all.size() == 1 ? ofOneBlock(all.get(0)) : ofSeveral(all));
    }

    /** The library has no stratified test. Blocks are small, so the distribution of the sum is worked out exactly. */
    private int ofSeveral(List<Sizes> blocks) {
        double[] chances = {1};
        for (Sizes block : blocks) {
            double[] ofBlock = new double[block.baseline() * block.candidate() + 1];
            addOrders(ofBlock, block.baseline(), block.candidate(), 0, 1);
            double[] sum = new double[chances.length + ofBlock.length - 1];
            for (int before = 0; before < chances.length; before++) {
                for (int added = 0; added < ofBlock.length; added++) {
                    sum[before + added] += chances[before] * ofBlock[added];
                }
            }
            chances = sum;
        }
        int significant = -1;
        for (double tail = chances[0]; 2 * tail <= alpha; tail += chances[significant + 1]) {
            significant++;
        }
        return significant;
    }

    /** Adds the chance of each order of the runs that are left, greatest first, to that of the U which it gives. */
    private static void addOrders(double[] chances, int baseline, int candidate, int u, double chance) {
        if (baseline == 0 || candidate == 0) {
            chances[u] += chance;
            return;
        }
        addOrders(chances, baseline - 1, candidate, u, chance * baseline / (baseline + candidate));
        addOrders(chances, baseline, candidate - 1, u + baseline, chance * candidate / (baseline + candidate));
    }

    private int ofOneBlock(Sizes sizes) {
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
