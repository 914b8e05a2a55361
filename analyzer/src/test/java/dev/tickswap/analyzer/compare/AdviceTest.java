package dev.tickswap.analyzer.compare;

import static dev.tickswap.analyzer.compare.Arms.compare;
import static dev.tickswap.analyzer.compare.Arms.named;
import static dev.tickswap.analyzer.compare.Metric.CALL_COST;
import static dev.tickswap.analyzer.compare.Metric.CASCADE_TOTAL;
import static dev.tickswap.analyzer.compare.Metric.CPU;
import static dev.tickswap.analyzer.compare.Metric.ELAPSED;
import static dev.tickswap.analyzer.compare.Metric.GC_PAUSE;
import static dev.tickswap.analyzer.compare.Metric.QUEUE_PEAK;
import static dev.tickswap.analyzer.compare.Metric.SKEW_P50;
import static dev.tickswap.analyzer.compare.Metric.SKEW_P99;
import static dev.tickswap.analyzer.compare.Metric.WAKEUPS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AdviceTest {
    @Test
    void aThreefoldGainOnTenCallsASecondIsNothingToGain() {
        Comparison comparison = calls(50);

        assertThat(row(comparison, CALL_COST).verdict()).isEqualTo(Verdict.BETTER);
        assertThat(row(comparison, CALL_COST).remark()).isEqualTo("too little at 10 calls a second");
        assertThat(comparison.advice())
                .startsWith("Stay with jdk")
                .contains("6 us a second at 10 calls a second, so there is nothing to gain here");
        assertThat(comparison.options()).isNull();
    }

    @Test
    void theSameGainOnAHundredThousandIsAReasonToSwitch() {
        assertThat(calls(500_000).advice())
                .startsWith("Switch to wheel: it lowers call.cost by 67% (60 ms a second at 100,000 calls a second)");
    }

    @Test
    void dearerCallsThatAreRareSpoilNoOtherGain() {
        assertThat(compare(
                                named("jdk").with(CALL_COST, run -> 300),
                                named("wheel").with(CALL_COST, run -> 900).times(CPU, 0.5))
                        .advice())
                .startsWith("Switch to wheel")
                .contains("The worse call.cost does not count", "nothing to lose here");
    }

    @Test
    void switchSaysWhyEachWorseRowDoesNotCount() {
        Comparison comparison = compare(
                named("jdk"),
                named("wheel")
                        .times(CPU, 0.5)
                        .times(CASCADE_TOTAL, 9)
                        .times(WAKEUPS, 2)
                        .times(QUEUE_PEAK, 1.02));

        assertThat(comparison.advice())
                .startsWith("Switch to wheel")
                .contains(
                        "The worse cascade.total and wakeups do not count: that cost is already in skew and cpu.",
                        "The worse queue.peak does not count: the change is under 5%.");
    }

    @Test
    void stayAccountsForARatioThatLooksLikeAGain() {
        Comparison comparison = compare(
                named("jdk").with(SKEW_P50, run -> 1_000 + 40 * run),
                named("wheel").with(SKEW_P50, run -> Math.round(0.93 * (1_000 + 40 * run))));

        assertThat(row(comparison, SKEW_P50).remark()).isEqualTo("within the noise");
        assertThat(comparison.advice())
                .startsWith("Stay with jdk")
                .endsWith("Even the 0.93x in skew.p50 under wheel is within the noise.");
    }

    @Test
    void aFoldersArmIsNamedByTheOptionsToCopy() {
        Comparison comparison = compare(
                named("jdk").options("engine=jdk"),
                named("wheel-cancel-remove")
                        .options("engine=wheel,cancel=remove")
                        .times(CPU, 0.5));

        assertThat(comparison.advice()).startsWith("Switch to engine=wheel,cancel=remove (wheel-cancel-remove): ");
        assertThat(comparison.options()).isEqualTo("engine=wheel,cancel=remove");
    }

    @Test
    void anArmThatNeverFiredWinsNothing() {
        Comparison comparison = compare(
                named("jdk"), named("wheel").neverFires().times(WAKEUPS, 0.1).times(CPU, 0.5));

        assertThat(comparison.overall().contrasts())
                .extracting(Contrast::metric)
                .doesNotContain(WAKEUPS);
        assertThat(comparison.advice()).isEqualTo("There is nothing to decide: timers fired in jdk and none in wheel.");
    }

    @Test
    void againstNoAgentTheAdviceIsThePrice() {
        Comparison comparison = compare(
                Arms.withoutAgent(),
                named("jdk").metered().times(CPU, 1.2),
                named("wheel").metered());

        assertThat(comparison.overall().contrasts())
                .extracting(Contrast::metric)
                .containsOnly(CPU, GC_PAUSE, ELAPSED);
        assertThat(comparison.warnings()).isEmpty();
        assertThat(comparison.advice())
                .isEqualTo(
                        "The agent's price, against running without it: jdk raises cpu by 20%; wheel shows no change of 5% or more beyond the noise.");
    }

    @Test
    void aRiseFromZeroIsGivenAsAnAmount() {
        Comparison comparison = compare(
                Arms.withoutAgent().with(GC_PAUSE, run -> 0),
                named("jdk").metered().with(GC_PAUSE, run -> 400_000_000).times(ELAPSED, 3));

        assertThat(comparison.advice()).contains("raises gc.pause by 400 ms and elapsed 3.0-fold");
    }

    @Test
    void noAgentIsNeverWhatToSwitchTo() {
        assertThat(compare(
                                named("jdk").metered(),
                                Arms.withoutAgent().times(CPU, 0.5),
                                named("wheel").metered().times(CPU, 0.9))
                        .advice())
                .startsWith("Switch to wheel")
                .endsWith("The agent's price, against jdk: running without the agent lowers cpu by 50%.");
    }

    @Test
    void theNotesSayHowMuchAnEngineCanChange() {
        assertThat(compare(named("jdk").elsewhere(6_000, "virtual threads' sleeps"), named("wheel"))
                        .notes())
                .singleElement()
                .asString()
                .contains("can change 25%", "2,000 of 8,000", "virtual threads' sleeps");
    }

    @Test
    void stayNamesTheLargestRegression() {
        assertThat(compare(
                                named("jdk"),
                                named("heap").times(CPU, 1.2),
                                named("wheel").times(SKEW_P50, 3).times(SKEW_P99, 67))
                        .advice())
                .startsWith("Stay with jdk")
                .endsWith("The largest regression: wheel raises skew.p99 67.0-fold.");
    }

    @Test
    void aRegressionOfOneSchedulerCanBeTheLargest() {
        assertThat(compare(
                                named("jdk").site("Quiet.start:7"),
                                named("wheel").times(CPU, 1.2).site("Quiet.start:7", SKEW_P99, 9))
                        .advice())
                .contains("regression: wheel raises skew.p99 9.0-fold in the scheduler from Quiet.start:7.");
    }

    @Test
    void switchDoesNotCallAWideIntervalNoLoss() {
        assertThat(compare(
                                named("jdk"),
                                named("wheel")
                                        .times(CPU, 0.5)
                                        .with(SKEW_P99, run -> run % 2 == 0 ? 3_000 : 168_000_000))
                        .advice())
                .startsWith("Switch to wheel: it lowers cpu by 50%. ")
                .contains("too noisy to rule out a large loss in skew.p99 (0.003x to 168x)")
                .doesNotContain("no loss");
    }

    @Test
    void switchSaysWhyTheOtherArmsThatGainedLost() {
        assertThat(compare(
                                named("jdk"),
                                named("heap").times(CPU, 0.8),
                                named("tree").times(CPU, 0.1).times(SKEW_P99, 4),
                                named("wheel").times(CPU, 0.5))
                        .advice())
                .startsWith("Switch to wheel")
                .contains(
                        "heap also lowers cpu by 20%, but that is less in all",
                        "tree also lowers cpu by 90%, but it raises skew.p99 4.0-fold.");
    }

    @Test
    void tooFewRunsStillNameALargeRise() {
        assertThat(compare(named("jdk").runs(2), named("wheel").runs(2).times(SKEW_P99, 67))
                        .advice())
                .startsWith("These are too few runs")
                .endsWith("So far, wheel raises skew.p99 67.0-fold, which may be noise.");
    }

    @Test
    void theNotesGiveTheSampleAndTheLengthOfASlice() {
        assertThat(String.join(
                        " ",
                        compare(
                                        named("jdk").slices(10).sampled(4),
                                        named("wheel").slices(10).sampled(4))
                                .notes()))
                .contains("slices of 5 s", "from a sample of the timers (sample=4)");
    }

    /** A run lasts five seconds. */
    private static Comparison calls(long perRun) {
        return compare(
                named("jdk").added(perRun).with(CALL_COST, run -> 900),
                named("wheel").added(perRun).with(CALL_COST, run -> 300));
    }

    private static Contrast row(Comparison comparison, Metric metric) {
        return comparison.overall().find(metric, comparison.arms().get(1)).orElseThrow();
    }
}
