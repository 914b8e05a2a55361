package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The shipped jar, driving real commands. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the commands are sh scripts")
class AbIT {
    private static final String JAVA = Jdk.current().tool("java");
    /** Adds and fires 120 timers. */
    private static final String SHORT_APP = "\"$JAVA\" -jar \"$SAMPLE\" burst --size 20 --time-scale 0.1";

    private static final String SERVER =
            "\"$JAVA\" -jar \"$SAMPLE\" timeouts --size 1000 --time-scale 0.1 --duration 1h";

    @TempDir
    Path temp;

    private Path out;

    @BeforeEach
    void chooseAnAwkwardFolder() {
        out = temp.resolve("a b,c 100%p \"it's\"");
    }

    @Test
    void javaLineRunsUnderEachArmAndCompareReadsTheKeptRuns() throws Exception {
        JsonNode json = json(ab("--", JAVA, "-jar", Jars.SAMPLE_APP.toString(), "burst", "--size", "600")
                .succeeded());

        assertThat(json.get("arms").findValuesAsText("label")).containsExactly("engine=jdk", "engine=wheel");
        assertThat(json.get("arms").findValuesAsText("fired")).containsExactly("700", "700");
        assertThat(json.get("comparisons").findValuesAsText("verdict"))
                .hasSizeGreaterThanOrEqualTo(8)
                .containsOnly("too-few-runs");
        // Only a wheel cascades, so the swap took in that arm alone.
        assertThat(json.at("/comparisons/3/baselineMedian").longValue()).isZero();
        assertThat(json.at("/comparisons/3/difference").longValue()).isPositive();
        assertThat(out.resolve("jdk").toFile().list()).containsExactlyInAnyOrder("run-01.jfr", "run-01.log");

        assertThat(json(TickswapTest.run("compare", "--format=json", out.toString())))
                .isEqualTo(json);

        Files.copy(out.resolve("wheel/run-01.jfr"), out.resolve("wheel/copy.jfr"));
        Fork.Result compared = compare("--fail-if", "cascade.total>0");
        assertThat(compared.status()).isEqualTo(1);
        assertThat(compared.err()).contains("count once");
        assertThat(json(compared).get("comparisons").findValues("candidateRuns"))
                .isEqualTo(json.get("comparisons").findValues("candidateRuns"));
    }

    @Test
    void scriptKeepsItsToolOptionsAndItsJvmsAreOneRun() throws Exception {
        JsonNode json = json(ab("sh", "-c", "cd /; " + SHORT_APP + " & " + SHORT_APP + "; wait")
                .succeeded());

        assertThat(json.get("arms").findValuesAsText("fired")).containsExactly("240", "240");
        assertThat(out.resolve("wheel/run-01.log")).content().containsPattern("-Dalready=set \"-javaagent:");
        assertThat(json(compare().succeeded()).get("arms").findValuesAsText("runs"))
                .containsExactly("1", "1");
    }

    @Test
    void serverSentToTheBackgroundAfterAVersionCheckIsDrivenAndStopped() throws Exception {
        String load = "echo \"$JAVA_TOOL_OPTIONS\"; exec sleep 600";
        JsonNode json = json(ab(
                        "--warmup",
                        "500ms",
                        "--duration",
                        "2s",
                        "--load",
                        load,
                        "sh",
                        "-c",
                        "\"$JAVA\" -version; sleep 3; (" + SERVER + " &)")
                .succeeded());

        assertThat(json.get("arms").findValuesAsText("runs")).containsExactly("1", "1");
        assertThat(out.resolve("wheel/run-01.load.log")).hasContent("-Dalready=set");
        assertThat(survivors()).isEmpty();
    }

    @Test
    void failedRunIsReportedWithItsLogAndNeverCounted() throws Exception {
        String script = "case $JAVA_TOOL_OPTIONS in *wheel/run-02*) " + SHORT_APP + "; exit 7;; esac; " + SHORT_APP;
        Fork.Result result = ab("--runs", "2", "sh", "-c", script);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err())
                .contains(
                        "exited with status 7",
                        "| burst on executor: ok",
                        out.resolve("wheel/run-02.log").toString());
        assertThat(json(result).get("arms").findValuesAsText("runs")).containsExactly("2", "1");
        assertThat(json(compare()).get("arms").findValuesAsText("runs")).containsExactly("2", "1");
    }

    @Test
    void failingLoadFailsTheRunAndEndsTheServer() throws Exception {
        Fork.Result result = ab("--load", "exit 5", "sh", "-c", SERVER);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("the load command exited with status 5", "run-01.load.log");
        assertThat(survivors()).isEmpty();
    }

    @Test
    void loadThatTheShellCannotFindIsNotWaitedFor() throws Exception {
        Fork.Result result = ab("--warmup", "1h", "--load", "nosuchtool", "sh", "-c", SERVER);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("nosuchtool", "not found").doesNotContain("--warmup");
    }

    @Test
    void armNoneHasNoAgentAndAllArmsAreMeasuredFromOutside() throws Exception {
        String app = "\"$JAVA\" -jar \"$SAMPLE\" late-from-pauses --size 1000 --time-scale 0.1";
        JsonNode json = json(ab("--arm", "none", "sh", "-c", app).succeeded());

        assertThat(out.resolve("none/run-01.log"))
                .content()
                .contains("late-from-pauses on executor: ok")
                .doesNotContain("javaagent");
        assertThat(Reports.list(json.get("comparisons")))
                .filteredOn(row -> row.get("candidate").asText().equals("none"))
                .allMatch(row -> row.get("baselineMedian").longValue() > 0
                        && row.get("candidateMedian").longValue() > 0)
                .map(row -> row.get("metric").asText())
                .containsExactly("cpu", "gc.pause", "elapsed");
        assertThat(json(TickswapTest.run("compare", "--format=json", out.toString())))
                .isEqualTo(json);
    }

    @Test
    void loadIsRetriedDuringTheWarmUpAndARunThatEndsWithinItIsRefused() throws Exception {
        Fork.Result result = ab(
                "--warmup", "1h", "--load", "echo try; rmdir \"$TEMP/up\" || ! mkdir \"$TEMP/up\"", "sh", "-c", SERVER);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("within the warm-up");
        assertThat(Files.readAllLines(out.resolve("wheel/run-01.load.log")))
                .filteredOn("try"::equals)
                .hasSize(2);
    }

    @Test
    void signalEndsTheChildrenAndKeepsTheFinishedRuns() throws Exception {
        Path started = temp.resolve("started");
        String script = "case $JAVA_TOOL_OPTIONS in *run-02*) " + SERVER + " & touch \"$TEMP/started\"; wait;; *) "
                + SHORT_APP + ";; esac";
        try (Fork fork = start("--runs", "2", "sh", "-c", script)) {
            await().atMost(Duration.ofMinutes(4)).until(() -> Files.exists(started));
            fork.process().destroy();
            Fork.Result result = fork.finish();

            assertThat(result.err()).contains("Interrupted");
            assertThat(json(result).get("arms").findValuesAsText("runs")).containsExactly("1", "1");
            assertThat(survivors()).isEmpty();
        }
    }

    @Test
    void commandWithoutAJvmIsNamedAndEarlierResultsAreLeftAlone() throws Exception {
        Path earlier =
                Files.writeString(Files.createDirectories(out.resolve("jdk")).resolve("run-01.log"), "earlier");
        Fork.Result result = ab("--patience", "100ms", "echo", "no java here");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err())
                .contains("started no JVM", out.resolve("attempt-2").toString());
        assertThat(earlier).hasContent("earlier");
    }

    @Test
    void missingCommandIsNamed() throws Exception {
        Fork.Result result = ab("./no-such-script");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("./no-such-script").doesNotContain("Exception");
    }

    @Test
    void wrongArmIsRefusedBeforeAnyRun() throws Exception {
        Fork.Result result = ab("--arm", "engine=whel", "sh", "-c", SHORT_APP);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("unknown engine \"whel\"");
        assertThat(out).doesNotExist();
    }

    private Fork.Result ab(String... arguments) throws IOException, InterruptedException {
        try (Fork fork = start(arguments)) {
            return fork.finish();
        }
    }

    private Fork start(String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(JAVA, "-jar", Jars.ANALYZER.toString(), "ab", "--out", out.toString()));
        command.addAll(List.of("--arm", "engine=jdk", "--arm", "engine=wheel", "--format", "json"));
        if (!arguments[0].equals("--runs")) {
            command.addAll(List.of("--runs", "1"));
        }
        command.addAll(List.of(arguments));
        Path sample = Files.createSymbolicLink(temp.resolve("sample.jar"), Jars.SAMPLE_APP);
        return Fork.start(
                command,
                Map.of(
                        "JAVA_TOOL_OPTIONS",
                        "-Dalready=set",
                        "JAVA",
                        JAVA,
                        "SAMPLE",
                        sample.toString(),
                        "TEMP",
                        temp.toString()));
    }

    private Fork.Result compare(String... options) throws IOException, InterruptedException {
        return Fork.java(
                Jdk.current(),
                List.of("-jar", Jars.ANALYZER, "compare", "--format", "json", out.resolve("jdk"), out.resolve("wheel")),
                List.of(options));
    }

    /** The processes that have this test's own link to the sample app among their arguments. */
    private List<ProcessHandle> survivors() {
        String sample = temp.resolve("sample.jar").toString();
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(sample))
                .toList();
    }

    private static JsonNode json(Fork.Result result) throws IOException {
        return new ObjectMapper().readTree(result.out());
    }
}
