package dev.tickswap.analyzer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.compare.Estimate.Interval;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.compare.RankTest.Block;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankTestTest {
    /** The last column is the critical U of the exact two-sided test. */
    @ParameterizedTest
    @CsvSource({"0.05, 4, 4, 0", "0.05, 5, 5, 2", "0.05, 10, 10, 23", "0.01, 10, 10, 16", "0.05, 5, 10, 8"})
    void intervalCutsTheCriticalCountFromEachEnd(double alpha, int baselineRuns, int candidateRuns, int critical) {
        // The pairs' differences are then 1 to n, each once.
        double[] baseline = IntStream.range(0, baselineRuns).asDoubleStream().toArray();
        double[] candidate = IntStream.rangeClosed(1, candidateRuns)
                .mapToDouble(i -> i * baselineRuns)
                .toArray();
        int pairs = baselineRuns * candidateRuns;

        assertThat(new RankTest(alpha).estimate(List.of(new Block(baseline, candidate))))
                .isEqualTo(new Estimate(
                        Scale.DIFFERENCE, (pairs + 1) / 2.0, new Interval(critical + 1, pairs - critical)));
    }

    /** Of the 63,504 ways in which two blocks of five and five can fall, 1, 3, 8, 18 and 38 have a U of up to 0 to 4. */
    @ParameterizedTest
    @CsvSource({"1.1, 0", "7.9, 1", "8.1, 2", "37.9, 3", "38.1, 4"})
    void blocksAddUpTheirCountsAndArePairedOnlyWithinThemselves(double waysAllowed, int critical) {
        // The pairs' differences are 1 to 25 in one block and 26 to 50 in the other.
        Block early = new Block(new double[] {0, 1, 2, 3, 4}, new double[] {5, 10, 15, 20, 25});
        Block late = new Block(new double[] {900, 901, 902, 903, 904}, new double[] {930, 935, 940, 945, 950});

        assertThat(new RankTest(2 * waysAllowed / 63_504).estimate(List.of(early, late)))
                .isEqualTo(new Estimate(Scale.DIFFERENCE, 25.5, new Interval(critical + 1, 50 - critical)));
    }

    @Test
    void oneDisturbedRunDoesNotHideADifference() {
        double[] baseline = {100, 101, 102, 103, 104, 105, 106, 107, 108, 109};
        double[] candidate = {50, 51, 52, 53, 54, 55, 56, 57, 58, 90_000};

        assertThat(new RankTest(0.0025)
                        .estimate(List.of(new Block(baseline, candidate)))
                        .verdict())
                .isEqualTo(Verdict.BETTER);
    }

    @Test
    void copesWithTheMostRunsAllowed() {
        double[] baseline =
                IntStream.rangeClosed(1, Arm.MAX_RUNS).asDoubleStream().toArray();

        assertThat(new RankTest(0.0025)
                        .estimate(List.of(new Block(baseline, baseline)))
                        .verdict())
                .isEqualTo(Verdict.NO_DIFFERENCE);
    }
}
