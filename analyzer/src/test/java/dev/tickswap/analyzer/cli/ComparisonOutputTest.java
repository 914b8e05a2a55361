package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.compare.Arms.compare;
import static dev.tickswap.analyzer.compare.Arms.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.analyzer.compare.Arms;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Metric;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class ComparisonOutputTest {
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @CsvSource({
        "verdict=worse, 1",
        "verdict=better, 0",
        "cpu.verdict=worse, 1",
        "skew.p99.verdict=worse, 0",
        "skew.max.verdict=worse, 1",
        "cpu.ratio>1.4, 1",
        "cpu.ratio>1.6, 0",
        "cpu>1.4ms, 1",
        "cpu<1.4ms, 0",
        "queue.peak>1000000, 1",
        "call.cost>900us, 1",
        "call.cost.ratio>1.1, 0",
        "call.cost.verdict=worse, 0"
    })
    void gateLooksAtCandidatesAndAtEverySchedulersVerdicts(String expression, int status) {
        Comparison comparison = compare(
                named("jdk").site("Beat.start:3"),
                named("wheel").times(Metric.CPU, 1.5).site("Beat.start:3", Metric.SKEW_MAX, 2));

        assertThat(exitStatus(expression, comparison)).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"verdict=worse, 3", "cpu.verdict=worse, 3", "verdict=too-few-runs, 1", "cpu.ratio>1.1, 0"})
    void gateOnAVerdictCannotPassWithTooFewRuns(String expression, int status) {
        assertThat(exitStatus(
                        expression, compare(named("jdk").runs(2), named("wheel").runs(2))))
                .isEqualTo(status);
        assertThat(err.toString().contains("needs at least 6 runs")).isEqualTo(status == 3);
    }

    @ParameterizedTest
    @CsvSource({
        "skew.p99>5ms, no timer fired in wheel",
        "skew.p99.ratio>1.1, no timer fired in wheel",
        "skew.max.verdict=worse, no timer fired in wheel",
        "wakeups.verdict=worse, no timer fired in wheel",
        "verdict=worse, no timer fired in wheel",
        "call.cost.ratio>1.1, jdk recorded nothing for call.cost",
        "elapsed>1s, only beside an arm none",
        "cascade.total.ratio>2, is 0 in some run of jdk"
    })
    void gateWithNothingToMeasureForSomeCandidateSaysWhy(String expression, String why) {
        Comparison comparison = compare(
                named("jdk").without(Metric.CALL_COST).with(Metric.CASCADE_TOTAL, run -> run == 0 ? 0 : 1_005_000),
                named("heap"),
                named("wheel").neverFires());

        assertThat(exitStatus(expression, comparison)).isEqualTo(3);
        assertThat(err.toString()).contains(why);
    }

    @Test
    void anArmWithoutTheAgentIsGatedOnWhatItHas() {
        Comparison comparison = compare(
                named("jdk").metered(),
                Arms.withoutAgent().times(Metric.ELAPSED, 2),
                named("wheel").metered());

        assertThat(exitStatus("skew.p99.verdict=worse", comparison)).isZero();
        assertThat(exitStatus("elapsed.verdict=worse", comparison)).isOne();
        assertThat(exitStatus(
                        "skew.p99.verdict=worse",
                        compare(Arms.withoutAgent(), named("wheel").metered())))
                .isEqualTo(3);
    }

    @Test
    void zeroAgainstZeroIsARatioOfOne() {
        assertThat(exitStatus(
                        "gc.pause.ratio>1.1",
                        compare(
                                named("jdk").times(Metric.GC_PAUSE, 0),
                                named("wheel").times(Metric.GC_PAUSE, 0))))
                .isZero();
    }

    @Test
    void unknownNameListsTheKnownOnes() {
        assertThatThrownBy(() -> exitStatus("latency>1ms", compare(named("jdk"), named("wheel"))))
                .isInstanceOf(WrongUsageException.class)
                .hasMessageContainingAll("verdict", "skew.*", "wakeups.*");
    }

    private int exitStatus(String expression, Comparison comparison) {
        CommandLine command = Tickswap.commandLine()
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(err))
                .getSubcommands()
                .get("compare");
        Output output = (Output) command.getMixins().get("output");
        return ComparisonOutput.prepare(command, output, List.of(expression)).applyAsInt(comparison);
    }
}
