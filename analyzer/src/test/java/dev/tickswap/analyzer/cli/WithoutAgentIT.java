package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.analyzer.agentless.Pools;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The reduced report on what each JDK records of {@link Pools} under its default settings. */
class WithoutAgentIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void record() throws Exception {
        for (Jdk jdk : Jdk.all()) {
            Fork.java(jdk, "-XX:StartFlightRecording=filename=" + file(jdk), Fork.program(Pools.class), 5000)
                    .succeeded();
        }
    }

    private static Path file(Jdk jdk) {
        return folder.resolve(jdk.feature() + ".jfr");
    }

    private static Path anyFile() {
        return file(Jdk.all().get(0));
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void eachFaultIsNamedWithItsTaskAndNoHealthySchedulerIs(Jdk jdk) throws Exception {
        JsonNode report = Reports.json(file(jdk));
        List<String> alarms = Reports.alarms(report).stream()
                .filter(finding -> !finding.get("scheduler").asText().isEmpty())
                .map(finding -> String.join(
                        " ",
                        finding.get("rule").asText(),
                        finding.get("scheduler").asText().replaceAll("-\\d+", ""),
                        finding.get("message").asText().replaceFirst("^\\S*Pools.(\\w+).*", "$1")))
                .toList();

        assertThat(alarms)
                .containsExactlyInAnyOrder(
                        "blocked-by-task sleeps export",
                        "blocked-by-task spins crunch",
                        "blocked-by-task parks await",
                        "blocked-by-task deep sleep",
                        "blocked-by-task locks enter",
                        "blocked-by-task reads fetch",
                        "blocked-by-task full export",
                        "blocked-by-task full await",
                        "blocked-by-task behind export",
                        "blocked-by-task timer Sweep",
                        "stuck-task stuck hang",
                        "scheduler-leak Timer leak");
        assertThat(report.at("/coverage/agent").asText()).isEqualTo("false");
        assertThat(report.has("totals")).isFalse();
        assertThat(Reports.warnings(report)).isEmpty();
        Instant start = Instant.parse(report.at("/jvms/0/start").asText());
        assertThat(report.get("findings"))
                .allSatisfy(finding -> assertThat(
                                Instant.parse(finding.get("firstTime").asText()))
                        .isBetween(start, Instant.parse(finding.get("lastTime").asText())));
    }

    @ParameterizedTest
    @CsvSource({
        "sleeps, severity>=warning, 1",
        "sleeps, finding=blocked-by-task, 1",
        "roomy, finding=blocked-by-task, 0",
        "roomy, gc.pause>1h, 0",
        "roomy, finding=timer-died, 3",
        "roomy, skew.p99>1h, 3",
        "roomy, fired<1, 3",
        "no-such-pool, severity>=warning, 3"
    })
    void aGateJudgesOnlyWhatTheRecordingShows(String scheduler, String gate, int status) {
        assertThat(Reports.run(anyFile(), "--scheduler", scheduler, "--fail-if", gate)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void everyFormSaysWhatItCannotShow() throws Exception {
        Path page = folder.resolve("report.html");
        Reports.run(anyFile(), "-o", page).succeeded();
        String screen = Reports.run(anyFile()).succeeded().out();

        assertThat(screen.lines()).hasSizeLessThanOrEqualTo(40);
        assertThat(List.of(screen, Reports.run(anyFile(), "--full").succeeded().out(), Files.readString(page)))
                .allSatisfy(text -> assertThat(text.replaceAll("\\s+", " "))
                        .contains("without the agent", "Pools.hang", "cannot show deadlines", "-javaagent"));
    }
}
