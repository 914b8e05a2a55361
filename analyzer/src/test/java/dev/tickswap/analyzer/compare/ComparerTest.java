package dev.tickswap.analyzer.compare;

import static dev.tickswap.analyzer.compare.Arms.compare;
import static dev.tickswap.analyzer.compare.Arms.named;
import static dev.tickswap.analyzer.compare.Metric.CASCADE_TOTAL;
import static dev.tickswap.analyzer.compare.Metric.CPU;
import static dev.tickswap.analyzer.compare.Metric.SKEW_P99;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import org.junit.jupiter.api.Test;

class ComparerTest {
    @Test
    void equalArmsStayWithTheBaseline() {
        Comparison comparison = compare(named("jdk"), named("wheel"));

        assertThat(comparison.overall().contrasts()).hasSize(9);
        assertThat(comparison.allContrasts()).allMatch(contrast -> contrast.verdict() == Verdict.NO_DIFFERENCE);
        assertThat(comparison.warnings()).isEmpty();
        assertThat(comparison.advice()).startsWith("Stay with jdk: ").doesNotContain("noisy");
    }

    @Test
    void theRunsSaidToBeNeededAreJustEnough() {
        Comparison few = compare(named("jdk").runs(5), named("wheel").runs(5).times(CPU, 0.1));
        Comparison enough = compare(named("jdk").runs(6), named("wheel").runs(6).times(CPU, 0.1));

        assertThat(few.allContrasts()).allMatch(contrast -> contrast.verdict() == Verdict.TOO_FEW_RUNS);
        assertThat(find(few, CPU).estimate().value()).isEqualTo(0.1);
        assertThat(few.advice()).contains("too few runs", "at least 6 runs");
        assertThat(find(enough, CPU).verdict()).isEqualTo(Verdict.BETTER);
    }

    @Test
    void zeroBaselineGivesADifferenceAndCascadesAloneDecideNothing() {
        Comparison comparison = compare(
                named("heap").with(CASCADE_TOTAL, run -> 0), named("wheel").with(CASCADE_TOTAL, run -> 700));

        assertThat(find(comparison, CASCADE_TOTAL).estimate())
                .isEqualTo(new Estimate(Estimate.Scale.DIFFERENCE, 700, new Estimate.Interval(700, 700)));
        assertThat(find(comparison, CASCADE_TOTAL).verdict()).isEqualTo(Verdict.WORSE);
        assertThat(comparison.advice()).startsWith("Stay with heap").doesNotContain("cascade");
    }

    @Test
    void advisesTheGreatestGainThatCostsNothing() {
        Comparison comparison = compare(
                named("jdk"),
                named("heap").times(CPU, 0.9),
                named("wheel").times(CPU, 0.7),
                named("spin").times(SKEW_P99, 0.1).times(CPU, 3));

        assertThat(comparison.advice()).startsWith("Switch to wheel: it lowers cpu by 30%, and shows no loss");
    }

    @Test
    void namesATrade() {
        assertThat(compare(named("jdk"), named("spin").times(SKEW_P99, 0.1).times(CPU, 3))
                        .advice())
                .startsWith("It is a trade: spin lowers skew.p99 by 90% but raises cpu 3.0-fold");
    }

    @Test
    void sureButTinyGainIsNoReasonToSwitch() {
        Comparison comparison = compare(named("jdk"), named("wheel").times(CPU, 0.97));

        assertThat(find(comparison, CPU).verdict()).isEqualTo(Verdict.BETTER);
        assertThat(comparison.advice()).startsWith("Stay with jdk");
    }

    @Test
    void admitsThatNoiseMayHideAGain() {
        assertThat(compare(
                                named("jdk").with(SKEW_P99, run -> 1 + run),
                                named("wheel").with(SKEW_P99, run -> 1 + run))
                        .advice())
                .endsWith("too noisy to rule out a large one in skew.p99 (0.33x to 3.00x).");
    }

    @Test
    void matchesSchedulersByCreationSite() {
        Comparison comparison = compare(
                named("jdk").site("Cache.init:7").site("Old.init:1"),
                named("wheel").site("Cache.init:7", SKEW_P99, 0.5));

        assertThat(comparison.sites()).extracting(SiteTable::createdAt).containsExactly("App.main:1", "Cache.init:7");
        assertThat(comparison.advice()).contains("try wheel in a config rule", "Cache.init:7", "skew.p99 by 50%");
        assertThat(comparison.warnings()).singleElement().asString().contains("Old.init:1");
    }

    @Test
    void overallGainDoesNotHideALossOnOneScheduler() {
        assertThat(compare(
                                named("jdk").site("Beat.start:3"),
                                named("wheel").times(CPU, 0.5).site("Beat.start:3", SKEW_P99, 4))
                        .advice())
                .contains("Switch to wheel", "Beat.start:3", "raises skew.p99 4.0-fold");
    }

    @Test
    void defaultRunCountStillDecidesWithTheMostSites() {
        Arms[] arms = {named("jdk"), named("heap"), named("wheel")};
        for (int site = 0; site < 30; site++) {
            for (Arms arm : arms) {
                arm.site("Site.of:" + site);
            }
        }
        Comparison comparison = compare(arms);

        assertThat(comparison.sites())
                .hasSize(Comparer.MAX_SITES)
                .noneMatch(site -> site.table().lacksRuns());
        assertThat(comparison.warnings()).singleElement().asString().contains("busiest 20 of 31");
    }

    @Test
    void warnsOfArmsThatAreNotAlike() {
        Comparison comparison = compare(
                named("jdk"),
                named("wheel").added(2_000).on("25", "ZGC").fallback("pool got jdk instead of wheel (attached late)"));

        assertThat(comparison.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("different work", "2,000 adds against 1,000 adds"),
                        warning -> assertThat(warning).contains("different JDKs", "jdk has 17.0.1; wheel has 25"),
                        warning -> assertThat(warning).contains("different collectors", "ZGC"),
                        warning -> assertThat(warning).contains("did not get the engine", "attached late"));
        assertThat(comparison.advice()).endsWith("read the warnings first.");
    }

    @Test
    void missingMetricIsLeftOutAndNotTakenForZero() {
        Comparison comparison = compare(named("jdk"), named("wheel").without(CPU));

        assertThat(comparison.overall().contrasts())
                .extracting(Contrast::metric)
                .doesNotContain(CPU);
        assertThat(comparison.warnings()).singleElement().asString().contains("wheel recorded nothing for cpu");
    }

    @Test
    void applicationWithoutTimersGetsNoAdviceToSwitch() {
        assertThat(compare(named("jdk").noSites(), named("wheel").noSites().times(CPU, 0.5))
                        .advice())
                .startsWith("There is nothing to decide");
    }

    private static Contrast find(Comparison comparison, Metric metric) {
        return comparison.overall().find(metric, comparison.arms().get(1)).orElseThrow();
    }
}
