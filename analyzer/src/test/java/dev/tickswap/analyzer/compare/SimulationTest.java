package dev.tickswap.analyzer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.ab.Experiment;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every figure is drawn on its own, which is the hardest case for a correction over many tests. */
class SimulationTest {
    private static final int COMPARISONS = 2_000;

    private final Random random = new Random(1);

    enum Noise {
        FIVE_PERCENT,
        /** Wide and lopsided, and one run in ten is disturbed tenfold: what a latency's maximum looks like. */
        HEAVY_TAIL;

        double draw(Random random) {
            return this == FIVE_PERCENT
                    ? 1 + 0.05 * random.nextGaussian()
                    : Math.exp(random.nextGaussian()) * (random.nextInt(10) == 0 ? 10 : 1);
        }
    }

    @ParameterizedTest
    @CsvSource({"FIVE_PERCENT, 3, 10, 4", "HEAVY_TAIL, 3, 10, 4", "FIVE_PERCENT, 2, 6, 0", "HEAVY_TAIL, 6, 10, 2"})
    void identicalArmsShowAnyWinnerInAtMostFivePercent(Noise noise, int arms, int runs, int moreSites) {
        double share = share(
                "any winner, %s, %d arms of %d runs".formatted(noise, arms, runs),
                () -> Arms.compare(IntStream.range(0, arms)
                        .mapToObj(i -> arm("arm" + i, runs, moreSites, noise::draw))
                        .toArray(Arms[]::new)),
                comparison -> comparison
                        .allContrasts()
                        .anyMatch(contrast ->
                                List.of(Verdict.BETTER, Verdict.WORSE).contains(contrast.verdict())));

        // None at all would mean a test that cannot find anything.
        assertThat(share).isBetween(0.005, 0.05);
    }

    @ParameterizedTest
    @CsvSource({"0.8, BETTER", "1.2, WORSE"})
    void twentyPercentShiftUnderFivePercentNoiseIsFoundAtTheDefaultRunCount(double shift, Verdict expected) {
        double share = share(
                "found x" + shift,
                () -> shifted(shift),
                comparison -> p99(comparison).verdict() == expected);

        assertThat(share).isGreaterThan(0.99);
    }

    @Test
    void intervalHoldsTheTrueRatio() {
        double share = share("covered", () -> shifted(1.2), comparison -> {
            Estimate.Interval interval = p99(comparison).estimate().interval();
            return interval.low() <= 1.2 && 1.2 <= interval.high();
        });

        assertThat(share).isGreaterThan(0.99);
    }

    private Comparison shifted(double shift) {
        return Arms.compare(
                usual("jdk"),
                usual("heap"),
                usual("wheel").with(Metric.SKEW_P99, run -> Math.round(1e6 * shift * Noise.FIVE_PERCENT.draw(random))));
    }

    private static Contrast p99(Comparison comparison) {
        return comparison
                .overall()
                .find(Metric.SKEW_P99, comparison.arms().get(2))
                .orElseThrow();
    }

    private Arms usual(String label) {
        return arm(label, Experiment.DEFAULT_RUNS, 0, Noise.FIVE_PERCENT::draw);
    }

    private Arms arm(String label, int runs, int moreSites, ToDoubleFunction<Random> noise) {
        Arms arm = Arms.named(label).runs(runs);
        for (Metric metric : Metric.values()) {
            arm.with(metric, run -> Math.round(1e6 * noise.applyAsDouble(random)));
            for (int site = 0; site < moreSites; site++) {
                arm.site("Site.of:" + site, metric, run -> Math.round(1e6 * noise.applyAsDouble(random)));
            }
        }
        return arm;
    }

    private static double share(String name, Supplier<Comparison> experiment, Predicate<Comparison> outcome) {
        long count =
                Stream.generate(experiment).limit(COMPARISONS).filter(outcome).count();
        System.out.println(name + ": " + count + " of " + COMPARISONS);
        return (double) count / COMPARISONS;
    }
}
