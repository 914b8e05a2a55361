package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped agent and analyzer, against a program that knows its own figures. */
class ExactFiguresIT {
    /** The program reads its clock a few calls after the agent does. */
    private static final long SLACK_NANOS = 200_000;

    @TempDir
    Path folder;

    private Map<String, Long> ownMedians;

    @ParameterizedTest
    @ValueSource(strings = {"jdk", "heap", "wheel"})
    void countsAreExactAndTheMedianSkewIsTheProgramsOwn(String engine) throws Exception {
        JsonNode report = report("engine=" + engine);

        for (JsonNode scheduler : report.get("schedulers")) {
            String name = scheduler.get("name").asText();
            assertThat(scheduler.get("engine").asText()).isEqualTo(engine);
            assertThat(scheduler.get("createdAt").asText()).startsWith(KnownTimers.class.getName() + ".on");
            assertThat(name).startsWith(scheduler.get("kind").asText());
            assertThat(sum(scheduler.get("tasks"))).as("events of %s", name).isEqualTo(KnownTimers.COUNTS);
            assertThat(Reports.list(scheduler.get("causeNanos")).stream()
                            .mapToLong(JsonNode::asLong)
                            .sum())
                    .isEqualTo(scheduler.at("/skew/totalNanos").asLong());
            assertThat(oneShots(scheduler).at("/skew/p50Nanos").asLong())
                    .as("median skew of %s", name)
                    .isCloseTo(ownMedians.get(name), within(SLACK_NANOS + ownMedians.get(name) / 50));
        }
    }

    @Test
    void aSampleKeepsTheTotalsExactAndSaysThatTheRestIsEstimated() throws Exception {
        JsonNode report = report("sample=10");

        assertThat(report.get("estimated").asBoolean()).isTrue();
        assertThat(report.at("/skew/count").asLong())
                .isBetween(1L, report.at("/totals/fired").asLong() / 4);
        assertThat(report.at("/skew/maxNanos").asLong()).isGreaterThan(ownMedians.get("executor-held"));
        assertThat(report.get("notes").toString()).contains("sample=10");
    }

    private JsonNode report(String options) throws Exception {
        Path recording = folder.resolve("run.jfr");
        ownMedians = Fork.java(
                        Jdk.current(), Jars.agent(options + ",record=" + recording), Fork.program(KnownTimers.class))
                .succeededQuietly()
                .out()
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(words -> words[0], words -> Long.valueOf(words[1])));
        JsonNode report =
                Reports.parse(Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "report", recording, "--format", "json")
                        .succeededQuietly());

        List<JsonNode> schedulers = Reports.list(report.get("schedulers"));
        assertThat(schedulers)
                .extracting(scheduler -> scheduler.get("name").asText())
                .containsExactlyInAnyOrderElementsOf(ownMedians.keySet());
        assertThat(schedulers)
                .extracting(scheduler -> Reports.counts(scheduler.get("totals")))
                .containsOnly(KnownTimers.COUNTS);
        assertThat(Reports.counts(report.get("totals"))).isEqualTo(sum(report.get("schedulers")));
        return report;
    }

    private static JsonNode oneShots(JsonNode scheduler) {
        return Reports.list(scheduler.get("tasks")).stream()
                .filter(task -> task.at("/totals/fired").asInt() == KnownTimers.ONE_SHOTS)
                .findFirst()
                .orElseThrow();
    }

    private static List<Long> sum(JsonNode parts) {
        return List.of("added", "fired", "cancelled").stream()
                .map(key -> Reports.list(parts).stream()
                        .mapToLong(part -> part.get("totals").get(key).asLong())
                        .sum())
                .toList();
    }
}
