package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.compare.Arms.compare;
import static dev.tickswap.analyzer.compare.Arms.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
        "queue.peak>1000000, 1"
    })
    void gateLooksAtCandidatesAndAtEverySchedulersVerdicts(String expression, int status) {
        Comparison comparison = compare(
                named("jdk").site("Beat.start:3"),
                named("wheel").times(Metric.CPU, 1.5).site("Beat.start:3", Metric.SKEW_MAX, 2));

        assertThat(exitStatus(expression, comparison)).isEqualTo(status);
    }

    @Test
    void gateThatCannotHoldForLackOfRunsSaysSo() {
        assertThat(exitStatus(
                        "verdict=worse",
                        compare(named("jdk").runs(2), named("wheel").runs(2))))
                .isZero();
        assertThat(err.toString()).contains("fewer than 6 runs");
    }

    @Test
    void unknownNameListsTheKnownOnes() {
        assertThatThrownBy(() -> exitStatus("latency>1ms", compare(named("jdk"), named("wheel"))))
                .isInstanceOf(CommandLine.ParameterException.class)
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
