package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.testing.Faketime;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of the sample app's workloads, under the shipped agent, gets the finding that it is there to show. */
class FindingsIT {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', textBlock = """
            blocked-by-task --duration 1500ms             | wheel | housekeeping   | Heartbeat waited up to .* behind .*SlowExport       | more core threads
            blocked-by-task --duration 1500ms --api timer | jdk   | housekeeping   | Heartbeat waited up to .* behind .*SlowExport       | Timer of its own
            catch-up-burst --duration 1500ms              | heap  | housekeeping   | Heartbeat.* 25 ms .* \\d\\d+ times back to back     | scheduleWithFixedDelay
            stuck-task --duration 3500ms                  | wheel | config-refresh | FetchWithoutTimeout.* still running.* 1 queued     | thread dump
            cancelled-retained --duration 1ms             | jdk   | sessions       | 20,000 cancelled.*SessionTimeout.*removeOnCancel off | cancel=remove
            cancelled-retained --duration 1ms --decorate  | jdk   | sessions       | 20,000 cancelled.*SessionTimeout.*decorateTask     | cancel=remove
            cancelled-retained --duration 1ms --api timer | heap  | sessions       | 20,000 cancelled.*SessionTimeout.*A Timer keeps    | cancel=remove
            periodic-task-died --duration 1ms             | jdk   | token-refresh  | TokenRefresh.* java.lang.IllegalStateException     | Catch
            timer-died                                    | wheel | cache-eviction | Eviction.*IllegalArgumentException.*rejected 3     | Catch
            scheduler-leak --duration 1ms                 | wheel | client-retry   | dev.tickswap.sample.* 100 pools and shut none down | shutdown()
            late-from-pauses --size 4000000 --duration 2s --time-scale 0.5 | heap | quotes | JVM pauses explain .* collector pauses    | low-pause collector
            queue-contention --size 500000                | jdk   | call-timeouts  | waited .* for the lock                             | several schedulers
            """)
    void aWorkloadShowsItsFinding(String workload, String engine, String scheduler, String evidence, String advice)
            throws Exception {
        JsonNode finding = alarm(report(workload, engine, "", Map.of()), workload.split(" ", 2)[0]);

        assertThat(finding.get("scheduler").asText()).contains(scheduler);
        assertThat(finding.get("message").asText()).containsPattern(evidence);
        assertThat(finding.get("advice").asText()).contains(advice);
    }

    @Test
    void aStepOfTheClockIsFoundAndBlamedForTheSkew() throws Exception {
        JsonNode report = report("clock-step --duration 1s", "wheel", "", Faketime.environment(folder));
        JsonNode finding = alarm(report, "clock-step");

        assertThat(finding.get("message").asText()).contains("60 s ahead", "reminders");
        assertThat(finding.get("advice").asText()).contains("timer-clock=monotonic");
        assertThat(report.at("/causeNanos/clock").asDouble())
                .isGreaterThan(report.at("/skew/totalNanos").asDouble() / 2);
    }

    @Test
    void theWheelThatIsSuggestedCuresHeavyCascades() throws Exception {
        String workload = "cascade-heavy --time-scale 0.3";
        JsonNode before = report(workload, "wheel", ",tick=10us,slots=8/8/8/8/8/8/8", Map.of());
        String options = alarm(before, "cascade-heavy").get("advice").asText().replaceAll(".*(tick=\\S+).*", "$1");
        JsonNode after = report(workload, "wheel", "," + options, Map.of());

        assertThat(after.get("findings").findValuesAsText("rule")).doesNotContain("cascade-heavy");
        assertThat(after.at("/cascade/moved").asLong())
                .isLessThan(before.at("/cascade/moved").asLong() / 2);
    }

    @Test
    void theOptionThatIsAdvisedCuresRetainedTasks() throws Exception {
        JsonNode report = report("cancelled-retained --duration 1ms --api timer", "wheel", ",cancel=remove", Map.of());

        assertThat(report.at("/totals/cancelled").asLong()).isEqualTo(20_000);
        assertThat(report.get("findings").findValuesAsText("rule")).doesNotContain("cancelled-retained");
    }

    @Test
    void aDeathIsSeenBehindAWrapperAndTheEngineThatTheWrapperCostIsExplained() throws Exception {
        JsonNode report = record("periodic-task-died --duration 1ms --decorate", "engine=wheel", Map.of());
        JsonNode scheduler = report.at("/schedulers/0");

        assertThat(scheduler.get("engine").asText()).isEqualTo("jdk");
        assertThat(scheduler.get("requestedEngine").asText()).isEqualTo("wheel");
        assertThat(report.get("findings").findValuesAsText("message"))
                .anyMatch(message -> message.matches(".*ran on jdk, not wheel: .*DecoratingPool.*"))
                .anyMatch(message -> message.matches(".*TokenRefresh.* java.lang.IllegalStateException.*"));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource({
        "timeouts --time-scale 0.2, wheel",
        "idle-connections --time-scale 0.05, heap",
        "heartbeats --time-scale 0.05 --api timer, wheel",
        "mixed --time-scale 0.25, wheel",
        "burst --size 1000, jdk"
    })
    void aHealthyRunHasNoWarning(String workload, String engine) throws Exception {
        JsonNode report = report(workload, engine, "", Map.of());

        assertThat(report.at("/skew/count").asLong()).isPositive();
        assertThat(Reports.alarms(report)).isEmpty();
    }

    private static JsonNode alarm(JsonNode report, String rule) {
        List<JsonNode> alarms = Reports.alarms(report).stream()
                .filter(finding -> finding.get("rule").asText().equals(rule))
                .toList();
        assertThat(alarms).as("%s among %s", rule, report.get("findings")).isNotEmpty();
        return alarms.get(0);
    }

    private JsonNode report(String workload, String engine, String options, Map<String, String> environment)
            throws Exception {
        JsonNode report = record(workload, "engine=" + engine + options, environment);
        assertThat(report.get("schedulers").findValuesAsText("engine")).containsOnly(engine);
        return report;
    }

    private JsonNode record(String workload, String options, Map<String, String> environment) throws Exception {
        Path recording = Files.createTempDirectory(folder, "run").resolve("run.jfr");
        var command = new ArrayList<>(List.of(
                Jdk.current().tool("java"),
                Jars.agent(options + ",record=" + recording),
                "-jar",
                Jars.SAMPLE_APP.toString()));
        command.addAll(List.of(workload.split(" ")));
        try (Fork fork = Fork.start(command, environment)) {
            fork.finish().succeededQuietly();
        }
        JsonNode report = Reports.json(recording);
        assertThat(Reports.warnings(report)).isEmpty();
        return report;
    }
}
