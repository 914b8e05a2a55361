package dev.tickswap.analyzer.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slices of one made-up JVM. Each metric takes its own course, which is the hardest case for a correction. */
class SliceSimulationTest {
    private static final int EXPERIMENTS = 1_000;
    private static final String MESSY = "messy";

    private final Random random = new Random(1);

    /** What ties a JVM's slices together. Sizes are logarithms of factors. */
    record Course(
            double ramp,
            double wander,
            double noise,
            double memory,
            double everySecond,
            double afterMove,
            double mess) {
        /** Doubles over the experiment, and wanders besides. */
        static final Course DRIFT = new Course(0.7, 0.05, 0.03, 0, 0, 0, 0);
        /** Noise lingers, a slice after a move is a third slower, and so is one after the messy arm. */
        static final Course CARRY_OVER = new Course(0, 0, 0.05, 0.8, 0, 0.3, 0.3);
        /** Both, and a collection that falls on every second slice. */
        static final Course ALL = new Course(0.7, 0.05, 0.05, 0.8, 0.5, 0.3, 0.3);
        /** Up by a third, under noise that lingers, and with a little left of each move. */
        static final Course USUAL = new Course(0.3, 0.01, 0.05, 0.5, 0, 0.03, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "DRIFT, a b, 10",
        "CARRY_OVER, a b, 10",
        "CARRY_OVER, a b messy, 10",
        "ALL, a b, 7",
        "ALL, a b c messy, 17"
    })
    void equalArmsShowAWinnerInAtMostFivePercent(String name, String arms, int slices) {
        Course course = Map.of("DRIFT", Course.DRIFT, "CARRY_OVER", Course.CARRY_OVER, "ALL", Course.ALL)
                .get(name);
        List<String> labels = List.of(arms.split(" "));

        double share = share(
                "any winner, " + name + ", " + arms,
                () -> compare(labels, Blocks.order(labels, slices, random), course, 1),
                SliceSimulationTest::hasWinner);

        assertThat(share).isLessThanOrEqualTo(0.05);
    }

    @Test
    void withoutTheShuffleTheSameSlicesShowAWinnerNearlyAlways() {
        List<String> labels = List.of("a", "b");
        List<String> turns =
                Collections.nCopies(10, labels).stream().flatMap(List::stream).toList();

        assertThat(share(
                        "any winner, in turns",
                        () -> compare(labels, turns, Course.ALL, 1),
                        SliceSimulationTest::hasWinner))
                .isGreaterThan(0.9);
    }

    @Test
    void aThirdOffIsFoundAmongFourArmsOfTenSlicesAndItsIntervalHoldsIt() {
        List<String> labels = List.of("a", "b", "c", "d");

        double share = share(
                "found x0.67",
                () -> compare(labels, Blocks.order(labels, 10, random), Course.USUAL, 0.67),
                comparison -> {
                    Estimate estimate = comparison
                            .overall()
                            .find(Metric.CALL_COST, comparison.arms().get(1))
                            .orElseThrow()
                            .estimate();
                    return estimate.verdict() == Verdict.BETTER
                            && estimate.interval().low() <= 0.67
                            && 0.67 <= estimate.interval().high();
                });

        assertThat(share).isGreaterThan(0.98);
    }

    @Test
    void everyBlockHasEachArmAsOftenAsTheTestIsTold() {
        for (int slices = 1; slices <= 40; slices++) {
            List<String> order = Blocks.order(List.of("a", "b", "c"), slices, random);
            Map<String, Integer> numbers = new HashMap<>();
            var blocks = new ArrayList<Integer>();
            for (String arm : order) {
                blocks.add(Blocks.of(numbers.merge(arm, 1, Integer::sum), slices));
            }

            assertThat(numbers.values()).containsExactly(slices, slices, slices);
            assertThat(blocks).isSorted();
            assertThat(Blocks.sizes(slices)).allMatch(size -> size < 10);
        }
    }

    private static boolean hasWinner(Comparison comparison) {
        return comparison
                .allContrasts()
                .anyMatch(contrast -> !contrast.candidate().equals(MESSY)
                        && contrast.verdict().isSure());
    }

    /** Every figure of the arm "b" is multiplied by {@code effect}. */
    private Comparison compare(List<String> labels, List<String> order, Course course, double effect) {
        List<Arms> arms = labels.stream()
                .map(label -> Arms.named(label).slices(order.size() / labels.size()))
                .toList();
        for (Metric metric : Metric.values()) {
            double[] figures = figures(order, course);
            for (int arm = 0; arm < labels.size(); arm++) {
                String label = labels.get(arm);
                long[] own = IntStream.range(0, order.size())
                        .filter(slice -> order.get(slice).equals(label))
                        .mapToLong(slice -> Math.round(figures[slice] * (label.equals("b") ? effect : 1)))
                        .toArray();
                arms.get(arm).with(metric, slice -> own[(int) slice]);
            }
        }
        return Arms.compare(arms.toArray(Arms[]::new));
    }

    private double[] figures(List<String> order, Course course) {
        double[] figures = new double[order.size()];
        double level = 0;
        double noise = 0;
        for (int slice = 0; slice < figures.length; slice++) {
            String before = slice == 0 ? "" : order.get(slice - 1);
            level += course.ramp() / figures.length + course.wander() * random.nextGaussian();
            noise = course.memory() * noise + course.noise() * random.nextGaussian();
            figures[slice] = 1e6
                    * Math.exp(level
                            + noise
                            + slice % 2 * course.everySecond()
                            + (before.equals(order.get(slice)) ? 0 : course.afterMove())
                            + (before.equals(MESSY) ? course.mess() : 0));
        }
        return figures;
    }

    private static double share(String name, Supplier<Comparison> experiment, Predicate<Comparison> outcome) {
        long count =
                Stream.generate(experiment).limit(EXPERIMENTS).filter(outcome).count();
        System.out.println(name + ": " + count + " of " + EXPERIMENTS);
        return (double) count / EXPERIMENTS;
    }
}
