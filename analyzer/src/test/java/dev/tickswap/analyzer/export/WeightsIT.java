package dev.tickswap.analyzer.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.analysis.Builds;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.compare.Run;
import dev.tickswap.analyzer.compare.RunReader;
import dev.tickswap.analyzer.recording.Recordings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Name;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** 100 late fires stand for themselves, and 10 punctual ones for 2,000 each. Unweighted, most would be late. */
class WeightsIT {
    @TempDir
    static Path folder;

    private static Recordings recordings;

    @Name("tickswap.SchedulerCreated")
    static final class Created extends jdk.jfr.Event {
        long schedulerId = 1;
        String kind = "executor";
        String createdAt = "Server.start:1";
    }

    @Name("tickswap.Agent")
    static final class Agent extends jdk.jfr.Event {
        int formatVersion = 3;
    }

    @Name("tickswap.TimerFire")
    static final class Fire extends jdk.jfr.Event {
        long schedulerId = 1;
        long timerId;
        String task = "Job";
        long skew;
        int weight;
        boolean outsideSample;
    }

    @BeforeAll
    static void record() throws IOException {
        Path file = folder.resolve("run.jfr");
        try (var recording = new jdk.jfr.Recording()) {
            recording.start();
            new Agent().commit();
            new Created().commit();
            for (int timer = 0; timer <= 110; timer++) {
                var fire = new Fire();
                fire.timerId = timer;
                fire.outsideSample = timer == 110;
                fire.skew = timer < 100 ? 50_000_000 : fire.outsideSample ? 900_000_000 : 100_000;
                fire.weight = timer < 100 ? 1 : 2_000;
                fire.commit();
            }
            recording.stop();
            recording.dump(file);
        }
        recordings = Recordings.find(List.of(file));
    }

    private static List<JsonNode> export(Format format) throws IOException {
        var out = new ByteArrayOutputStream();
        Exporter.export(recordings, format, out, bytes -> {});
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(out.toByteArray())
                .readAll();
    }

    @Test
    void eachRowHasItsOwnWeight() throws IOException {
        List<JsonNode> fires = export(Format.JSONL).stream()
                .filter(row -> row.has("skewNanos"))
                .toList();

        assertThat(fires.stream()
                        .filter(row -> !row.has("outsideSample"))
                        .mapToLong(row -> row.path("weight").asLong(1))
                        .sum())
                .isEqualTo(20_100);
        assertThat(fires)
                .filteredOn(row -> row.has("outsideSample"))
                .singleElement()
                .matches(row -> !row.has("weight"));
    }

    @Test
    void aTraceMarksTheRunsThatStandForSeveral() throws IOException {
        assertThat(export(Format.TRACE).get(0).get("traceEvents"))
                .filteredOn(event -> event.path("cat").asText().equals("run"))
                .hasSize(111)
                .filteredOn(run -> run.at("/args/weight").asInt() == 2_000)
                .hasSize(10);
    }

    @Test
    void compareWeighsEachFire() {
        Run run = RunReader.read(recordings.all(), Duration.ZERO, new Builds(), bytes -> {});

        assertThat(run.skew().estimatedCount()).isEqualTo(20_100);
        assertThat(run.figures().get(Metric.SKEW_P99)).isCloseTo(100_000L, withinPercentage(1));
        assertThat(run.figures().get(Metric.SKEW_MAX)).isEqualTo(900_000_000L);
        assertThat(run.conditions().sampling()).containsExactly("thinned");
    }
}
