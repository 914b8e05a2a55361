package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.Target;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The shipped jar, swapping a sample app that the test has started. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "sends signals")
class AbPidIT {
    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final String OWN_OPTIONS = "engine=tree,cancel=remove";

    @TempDir
    Path temp;

    private Fork server;

    @AfterEach
    void stopTheServer() throws IOException {
        server.close();
    }

    @Test
    void aJvmWithoutTheAgentIsSlicedAndCompareComesToTheSameResult() throws Exception {
        serve(List.of());
        JsonNode json;
        try (Fork ab = ab("out", 2)) {
            json = Reports.parse(ab.finish());
        }

        assertThat(json.get("unit").asText()).isEqualTo("slice");
        assertThat(json.get("arms").findValuesAsText("runs")).containsExactly("2", "2");
        assertThat(json.get("comparisons").findValuesAsText("metric")).contains("call.cost", "skew.p50");
        for (String engine : List.of("wheel", "heap")) {
            JsonNode slice = Reports.json(temp.resolve("out/" + engine + "/run-02.jfr"));
            assertThat(slice.get("schedulers").findValuesAsText("engine")).containsExactly(engine);
        }
        assertHasOptions("engine=jdk");

        // The baseline is last in the alphabet, and so in what the shell makes of FOLDER/*.
        assertThat(Reports.parse(compare(Stream.of(temp.resolve("out"))))).isEqualTo(json);
        try (Stream<Path> entries = Files.list(temp.resolve("out"))) {
            assertThat(Reports.parse(compare(entries.sorted()))).isEqualTo(json);
        }
        JsonNode named = Reports.parse(compare(Stream.of(temp.resolve("out/heap"), temp.resolve("out/wheel"))));
        assertThat(named.get("arms").findValuesAsText("options")).containsExactly("engine=heap", "engine=wheel");
        assertThat(named.get("arms").findValuesAsText("runs")).containsExactly("2", "2");
        assertThat(compare(Stream.of(temp.resolve("out/heap"), temp.resolve("out/wheel/run-01.jfr")))
                        .err())
                .contains("only with the slices that they were shuffled with");
    }

    @Test
    void theJvmGetsItsOptionsBackAfterASignalOrAKillAndItsOwnEndKeepsTheSlices() throws Exception {
        serve(List.of(Jars.agent(OWN_OPTIONS)));
        try (Fork ab = abUnderWay("interrupted")) {
            ab.process().destroy();
            Fork.Result result = ab.finish();
            assertThat(result.err()).contains("Interrupted", "is back on the options");
            assertThat(result.out()).contains("call.cost");
        }
        assertHasOptions(OWN_OPTIONS);

        try (Fork ab = abUnderWay("killed")) {
            ab.process().destroyForcibly().waitFor();
        }
        assertHasOptions(OWN_OPTIONS);

        try (Fork ab = abUnderWay("orphaned")) {
            server.process().destroy();
            Fork.Result result = ab.finish();
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).contains("has ended").doesNotContain("Exception", "is back on");
            assertThat(new ObjectMapper().readTree(result.out()).get("arms")).hasSize(2);
        }
    }

    private void serve(List<String> flags) throws IOException {
        server = Fork.startJava(
                Jdk.current(),
                "-Djava.io.tmpdir=" + temp,
                flags,
                "-jar",
                Jars.SAMPLE_APP,
                "deep-timeouts",
                "--size",
                10_000,
                "--time-scale",
                "0.1",
                "--duration",
                "10m");
        server.awaitOutput("pending");
    }

    private Fork ab(String out, int slices) throws IOException {
        return Fork.startJava(
                Jdk.current(),
                List.of(
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        Jars.ANALYZER,
                        "ab",
                        "--pid",
                        server.process().pid()),
                List.of("--arm", "engine=wheel", "--arm", "engine=heap", "--slice", "300ms", "--warmup", "50ms"),
                List.of("--runs", slices, "--out", temp.resolve(out), "--format", "json"));
    }

    /** Returns once each arm has a slice. */
    private Fork abUnderWay(String out) throws IOException {
        Fork ab = ab(out, 1_000);
        await().atMost(PATIENCE)
                .until(() -> !ab.process().isAlive()
                        || Stream.of("wheel", "heap")
                                .allMatch(arm -> Files.exists(temp.resolve(out + "/" + arm + "/run-01.jfr"))));
        return ab;
    }

    /** A swap to these options must have nothing to do. It is refused until the agent has ended a dead lease. */
    private void assertHasOptions(String options) throws IOException {
        try (TargetJvm jvm = Target.connect(server.process().pid())) {
            SwapReply reply = await().atMost(PATIENCE)
                    .ignoreException(UnusableInputException.class)
                    .until(() -> jvm.call(new Request.Swap(options, "", true)), any -> true);
            assertThat(reply.rows()).extracting(SwapReply.Row::outcome).containsExactly(SwapReply.Outcome.UNCHANGED);
        }
    }

    private static Fork.Result compare(Stream<Path> paths) {
        return TickswapTest.run(Stream.concat(Stream.of("compare", "--format=json"), paths.map(Path::toString))
                .toArray(String[]::new));
    }
}
