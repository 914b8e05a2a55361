package dev.tickswap.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Totals;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The healthy workloads check their own outcome. Each runs on the wheel through both APIs, and on one more engine. */
class SampleWorkloadsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "timeouts,         executor, wheel",
        "timeouts,         timer,    wheel",
        "timeouts,         executor, hashed-wheel",
        "idle-connections, executor, wheel",
        "idle-connections, timer,    wheel",
        "idle-connections, timer,    tree",
        "heartbeats,       executor, wheel",
        "heartbeats,       timer,    wheel",
        "heartbeats,       executor, heap",
        "mixed,            executor, wheel",
        "mixed,            timer,    wheel",
        "mixed,            timer,    jdk",
        "burst,            executor, wheel",
        "burst,            timer,    wheel",
        "burst,            executor, list"
    })
    void workloadComesOutRightAndEveryFireIsRecorded(String workload, String api, String engine) throws Exception {
        Path recording = folder.resolve("run.jfr");

        Fork.Result result = Fork.java(
                Jdk.current(),
                // Shrinks the wheel with the delays, so that timers still cascade.
                Jars.agent("engine=" + engine + ",tick=20us,record=" + recording),
                List.of("-jar", Jars.SAMPLE_APP, workload, "--api", api, "--time-scale", "0.02"));

        assertThat(result.succeededQuietly().out()).startsWith(workload + " on " + api + ": ok");
        Report report = Report.read(Recordings.find(List.of(recording)), bytes -> {});
        assertThat(report.warnings()).isEmpty();
        Analysis analysis = report.analysis();
        assertThat(analysis.schedulers()).isNotEmpty().allSatisfy(scheduler -> {
            assertThat(scheduler.kind()).hasToString(api);
            assertThat(scheduler.setup().engine()).isEqualTo(engine);
        });
        Totals totals = analysis.overall().totals();
        assertThat(analysis.overall().skew().count()).isPositive().isEqualTo(totals.fired());
        assertThat(totals.failed()).isZero();
    }
}
