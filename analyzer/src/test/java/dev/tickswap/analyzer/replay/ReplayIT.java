package dev.tickswap.analyzer.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Event;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayIT {
    @TempDir
    Path folder;

    /** A late worker changes what a wheel moves. These delays are far from a level's limit, where it does not. */
    @ParameterizedTest
    @ValueSource(strings = {"cascade-heavy --size 5000", "timeouts --duration 500ms --api timer"})
    void movesAsManyTimersAsTheLiveWheelDid(String workload) throws Exception {
        String options = "engine=wheel";
        Recording recording = Recordings.one(record(options, workload));
        var reader = new TraceReader("run.jfr", recording.startNanos(), 1_000_000, "");
        List<Event> events = new ArrayList<>();
        recording.read(reader.andThen(events::add));
        long moved = events.stream()
                .mapToLong(event -> event instanceof Event.Cascade cascade ? cascade.moved() : 0)
                .sum();
        long fired = events.stream().filter(Event.Fire.class::isInstance).count();

        Counts replayed = Traffic.play(reader.finish(), Candidate.parse(options));

        assertThat(replayed.moved()).isGreaterThan(1_000).isCloseTo(moved, withinPercentage(10));
        assertThat(replayed.fired()).isCloseTo(fired, withinPercentage(1));
    }

    @Test
    void findsTheCureForAPileOfCancelledTasksInAStockRecording() throws Exception {
        Path file = record("engine=jdk", "cancelled-retained --size 5000 --duration 200ms");
        String out = Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "replay", file, "--format", "json")
                .succeededQuietly()
                .out();
        JsonNode json = new ObjectMapper().readTree(out);
        assertThat(json.at("/recommendation/options").asText()).endsWith("cancel=remove");
        assertThat(json.path("operations").asLong()).isGreaterThan(10_000);
        assertThat(json.path("engines"))
                .hasSize(24)
                .allMatch(engine -> engine.path("nanosPerOperation").asDouble() > 0);
    }

    private Path record(String options, String workload) throws Exception {
        Path file = folder.resolve("run.jfr");
        Fork.java(
                        Jdk.current(),
                        Jars.agent(options + ",record=" + file),
                        "-jar",
                        Jars.SAMPLE_APP,
                        List.of(workload.split(" ", -1)))
                .succeededQuietly();
        return file;
    }
}
