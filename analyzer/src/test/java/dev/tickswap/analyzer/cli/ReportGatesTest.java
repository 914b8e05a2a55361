package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.findings.Report;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportGatesTest {
    private final Script script = new Script(10 * SECOND).format2(0);
    private final Script.Scheduler pool = script.scheduler("pool");
    private final StringWriter err = new StringWriter();

    private int status(String... expressions) {
        var command = Tickswap.commandLine().setErr(new PrintWriter(err, true));
        return ReportGates.NAMES.parse(command, List.of(expressions)).exitStatus(Report.of(pool.finish()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"skew.p50", "skew.p99.9", "skew.max", "run.p99", "run.max", "cascade.max", "call.cost", "cpu"})
    void aGateWithNothingToMeasureSaysSo(String name) {
        pool.add(SECOND, "Beat", 60 * SECOND);

        assertThat(status(name + ">5ms")).isEqualTo(3);
        assertThat(err.toString()).hasLineCount(1).contains(name + ">5ms has nothing to measure: ");
    }

    @Test
    void aCountOfZeroIsAFigureAndAGateThatHoldsOutweighsOneWithout() {
        assertThat(status("failed>0")).isEqualTo(0);
        assertThat(status("skew.p99>5ms", "fired<1")).isEqualTo(1);
    }

    @Test
    void firesWithoutACascadePassAGateOnCascades() {
        pool.fire(SECOND, "Beat", MS, US).call(SECOND, "schedule", 2 * US, 1);

        assertThat(status("cascade.max>1ms", "call.cost>3us")).isEqualTo(0);
        assertThat(status("call.cost>1us")).isEqualTo(1);
    }

    @Test
    void firesOfEveryKindAreMeasured() {
        pool.kind = "quartz";
        pool.fire(SECOND, "Job", SECOND, US);

        assertThat(status("skew.p99>5ms")).isEqualTo(1);
    }

    @Test
    void aSampleWithoutFiresHasAMaximumButNoPercentiles() {
        pool.setup = Script.sampled(100);
        pool.fireOutsideSample(SECOND, "Beat", 390 * MS, US, null);

        assertThat(status("skew.max>5ms")).isEqualTo(1);
        assertThat(status("skew.p99>5ms")).isEqualTo(3);
        assertThat(err.toString()).contains("no fire is in the sample");
    }
}
