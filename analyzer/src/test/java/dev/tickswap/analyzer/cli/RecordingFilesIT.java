package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Recordings made in the ways that people make them. What happens to a file afterwards is in {@code ReportCommandTest}. */
class RecordingFilesIT {
    private static final String AGENT = Jars.agent("engine=wheel");

    @TempDir
    Path folder;

    private static void run(Jdk jdk, List<String> flags, String... steps) throws Exception {
        Fork.java(jdk, flags, Fork.program(Phases.class), List.of(steps)).succeededQuietly();
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void theChunksOfEachJdkAreReadByTheJarOnTheOldestAndOnItsOwn(Jdk jdk) throws Exception {
        Path file = folder.resolve("run.jfr");
        run(jdk, List.of(Jars.agent("record=" + file)), "fire=100", "rotate", "fire=100", "rotate", "fire=100");
        JsonNode report = Reports.json(file);

        assertThat(Reports.counts(report.get("totals"))).containsExactly(300L, 300L, 0L);
        assertThat(report.at("/skew/count").asLong()).isEqualTo(300);
        assertThat(report.at("/schedulers/0/engine").asText()).isEqualTo("wheel");
        assertThat(report.at("/jvms/0/javaVersion").asText()).startsWith("" + jdk.feature());
        assertThat(report.get("unseen")).isEmpty();
        assertThat(Reports.warnings(report)).isEmpty();
        // The jar reads fields by position, and this JVM reads them by name.
        for (Jdk reader : List.of(Jdk.all().get(0), jdk).stream().distinct().toList()) {
            Fork.Result shipped = Fork.java(reader, "-jar", Jars.ANALYZER, "report", file, "--format", "json");
            assertThat(Reports.parse(shipped.succeededQuietly())).isEqualTo(report);
        }
    }

    @Test
    void theRepositoryOfAKilledJvmIsReadWithAWarning() throws Exception {
        Path repository = folder.resolve("repository");
        try (Fork jvm = Fork.startJava(
                Jdk.current(),
                AGENT,
                "-XX:StartFlightRecording",
                "-XX:FlightRecorderOptions:repository=" + repository,
                Fork.program(Phases.class),
                List.of("fire=100", "rotate", "fire=100", "wait"))) {
            jvm.awaitOutput("waiting");
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Reports.json(repository).at("/skew/count").asLong() == 200);
            jvm.process().destroyForcibly().waitFor();
        }
        JsonNode report = Reports.json(repository);

        assertThat(report.get("jvms")).hasSize(1);
        assertThat(Reports.counts(report.get("totals"))).containsExactly(200L, 200L, 0L);
        assertThat(Reports.warnings(report)).singleElement().asString().contains("never finished");
    }

    @Test
    void aLateRecordingHasTheTotalsAndDeathsFromBeforeItMarked() throws Exception {
        Path file = folder.resolve("late.jfr");
        run(Jdk.current(), List.of(AGENT), "fire=100", "die", "record=" + file, "fire=50");
        JsonNode report = Reports.json(file);

        assertThat(Reports.counts(report.get("totals"))).containsExactly(152L, 152L, 0L);
        assertThat(Reports.counts(report.get("beforeRecording"))).containsExactly(102L, 102L, 0L);
        assertThat(report.at("/skew/count").asLong()).isEqualTo(50);
        assertThat(report.at("/findings/0/message").asText()).contains("ArithmeticException", "before the recording");
        assertThat(Reports.warnings(report)).isEmpty();
        assertThat(report.at("/coverage/summary").asText()).contains("102 fires", "before the recording");
    }

    @Test
    void aStartLostToMaxsizeIsDisclosed() throws Exception {
        Path file = folder.resolve("bounded.jfr");
        String flag = "-XX:StartFlightRecording:maxsize=1k,filename=" + file;
        run(Jdk.current(), List.of(AGENT, flag), "fire=100", "sleep=200", "rotate", "fire=50");
        JsonNode report = Reports.json(file);

        assertThat(report.at("/totals/fired").asLong()).isEqualTo(150);
        assertThat(report.at("/skew/count").asLong()).isEqualTo(50);
        assertThat(Reports.warnings(report)).anyMatch(warning -> warning.contains("maxsize"));
    }

    @Test
    void eventsThatJfrDroppedAreDisclosed() throws Exception {
        Path file = folder.resolve("lossy.jfr");
        List<String> flags = List.of(
                Jars.agent("engine=wheel,sample=1"),
                "-XX:FlightRecorderOptions:memorysize=1m",
                "-XX:StartFlightRecording:disk=false,filename=" + file);
        run(Jdk.current(), flags, "fire=100000");
        JsonNode report = Reports.json(file);

        assertThat(report.at("/totals/fired").asLong()).isEqualTo(100_000);
        assertThat(report.at("/skew/count").asLong()).isLessThan(100_000);
        assertThat(Reports.warnings(report)).anyMatch(warning -> warning.contains("has events for only"));
    }

    @Test
    void aRecordingWithoutTheAgentIsRefusedInOneLine() throws Exception {
        Path file = folder.resolve("stock.jfr");
        run(Jdk.current(), List.of(), "record=" + file, "fire=10");
        Fork.Result result = Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "report", file);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains(file + " was recorded without the tickswap agent");
    }

    @Test
    void aFleetIsMergedAndCountsEachJvmOnce() throws Exception {
        Path first = folder.resolve("first.jfr");
        Path second = Files.createDirectory(folder.resolve("other host")).resolve("second.jfr");
        run(Jdk.current(), List.of(Jars.agent("record=" + first)), "fire=100");
        run(Jdk.current(), List.of(Jars.agent("record=" + second)), "fire=30");
        Path joined = Files.copy(first, folder.resolve("joined.jfr"));
        Files.write(joined, Files.readAllBytes(second), StandardOpenOption.APPEND);
        Files.writeString(folder.resolve("broken.jfr"), "<html>502 Bad Gateway</html>");
        JsonNode fleet = Reports.json(folder);

        for (JsonNode report : List.of(fleet, Reports.json(joined))) {
            assertThat(report.get("jvms")).hasSize(2);
            assertThat(report.get("schedulers")).hasSize(1);
            assertThat(report.at("/schedulers/0/instances").asLong()).isEqualTo(2);
            assertThat(report.at("/totals/fired").asLong()).isEqualTo(130);
            assertThat(report.at("/skew/count").asLong()).isEqualTo(130);
        }
        assertThat(Reports.warnings(fleet))
                .anyMatch(warning -> warning.contains("broken.jfr is not a JFR recording"))
                .anyMatch(warning -> warning.contains("count once"));
    }
}
