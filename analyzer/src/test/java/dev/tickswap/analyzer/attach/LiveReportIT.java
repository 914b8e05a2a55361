package dev.tickswap.analyzer.attach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code report --pid}. */
class LiveReportIT {
    @TempDir
    Path folder;

    private Path temporary;

    @BeforeEach
    void makeTheTargetsTemporaryFolder() throws IOException {
        temporary = Files.createDirectory(folder.resolve("my tmp"));
    }

    @Test
    void loadsTheAgentRecordsAndLeavesNothingBehind() throws Exception {
        Path saved = folder.resolve("saved.jfr");
        try (Fork target = start(Jdk.all().get(Jdk.all().size() - 1))) {
            try (Fork report = report(target, "--duration=1s", "--save=" + saved, "--fail-if=fired>0")) {
                Fork.Result result = report.finish();
                assertThat(result.status()).as(result.err()).isEqualTo(1);
                assertThat(result.err())
                        .contains("loaded the agent")
                        .doesNotContainIgnoringCase("before the recording");
                assertThat(result.out()).contains("timers that died before then are unknown");
                assertIsOfTheTarget(result);
            }
            assertThat(Target.jcmd(target, "JFR.check")).doesNotContain("running");
            assertThat(recordingFiles()).isEmpty();
        }
        // The agent in this variable would once have emptied the file before it was read.
        byte[] content = Files.readAllBytes(saved);
        Path renamed = Files.copy(Jars.ANALYZER, folder.resolve("some tool.jar"));
        try (Fork report = Fork.start(
                List.of(Jdk.current().tool("java"), "-jar", renamed.toString(), "report", "" + saved, "--format=json"),
                Map.of("JAVA_TOOL_OPTIONS", Jars.agent("record=" + saved)))) {
            assertIsOfTheTarget(report.finish().succeeded());
        }
        assertThat(saved).hasBinaryContent(content);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("my tmp", "saved.jfr", "some tool.jar");
    }

    @Test
    void aCommandOrJvmThatEndsEarlyLeavesNothingAndLosesNothing() throws Exception {
        try (Fork target = start(Jdk.current(), Jars.agent("engine=jdk"))) {
            try (Fork killed = recording(target)) {
                killed.process().destroyForcibly();
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> !Target.jcmd(target, "JFR.check").contains("running"));
            }
            try (Fork interrupted = recording(target)) {
                interrupted.process().toHandle().destroy();
                assertIsOfTheTarget(interrupted.finish());
            }
            assertThat(Target.jcmd(target, "JFR.check")).doesNotContain("running");
            try (Fork report = recording(target)) {
                target.send("exit");
                Fork.Result result = report.finish().succeeded();
                assertThat(result.err()).contains("has exited");
                assertThat(result.out())
                        .contains("the recording of process " + target.process().pid())
                        .doesNotContain(".jfr");
                assertIsOfTheTarget(result);
            }
            assertThat(recordingFiles()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void anotherRecordingNeitherBlindsOursNorLeaksIntoIt(Jdk jdk) throws Exception {
        Path own = folder.resolve("own.jfr");
        Path saved = Files.createFile(folder.resolve("saved.jfr"));
        Path link = Files.createSymbolicLink(folder.resolve("link.jfr"), saved);
        Path recorded = folder.resolve("recorded.jfr");
        try (Fork target = Target.start(
                jdk,
                "-Dpassword=hunter2-hunter2-hunter2",
                // A JVM that has the agent needs no other load.
                "-XX:-EnableDynamicAgentLoading",
                Jars.agent("engine=jdk"),
                "-XX:StartFlightRecording:filename=" + own + ",+tickswap.TimerFire#enabled=false"
                        + ",+tickswap.SchedulerStats#period=1h")) {
            try (Fork report = report(target, "--duration=1s", "--save=" + link)) {
                assertIsOfTheTarget(report.finish().succeeded());
            }
            Fork.java(
                            Jdk.current(),
                            "-jar",
                            Jars.ANALYZER,
                            "attach",
                            target.process().pid(),
                            "record=" + recorded)
                    .succeeded();
            target.send("exit");
            target.finish().succeededQuietly();
        }
        assertThat(link).isSymbolicLink();
        assertThat(own).content(ISO_8859_1).contains("hunter2");
        for (Path file : List.of(saved, recorded)) {
            assertThat(Files.readString(file, ISO_8859_1).contains("hunter2")).isFalse();
            assertThat(Fork.java(
                                    jdk,
                                    "-m",
                                    "jdk.jfr/jdk.jfr.internal.tool.Main",
                                    "print",
                                    "--events",
                                    "ThreadDump,SchedulerStats",
                                    file)
                            .succeededQuietly()
                            .out())
                    .contains("tickswap.SchedulerStats", "jdk.ThreadDump");
        }
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aPipeThatIsSavedToStaysAPipe() throws Exception {
        Path pipe = folder.resolve("pipe");
        Path copy = folder.resolve("copy.jfr");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        try (Fork target = start(Jdk.current());
                Fork reader = Fork.start(List.of("cp", pipe.toString(), copy.toString()), Map.of());
                Fork report = report(target, "--duration=1s", "--save=" + pipe)) {
            assertIsOfTheTarget(report.finish().succeeded());
            reader.finish().succeeded();
        }
        assertThat(Files.isRegularFile(pipe)).isFalse();
        assertThat(RecordingFile.readAllEvents(copy)).isNotEmpty();
    }

    private static void assertIsOfTheTarget(Fork.Result result) throws IOException {
        JsonNode json = new ObjectMapper().readTree(result.out());
        assertThat(json.get("schedulers"))
                .as(result.err())
                .extracting(each ->
                        each.get("name").asText() + " " + each.get("engine").asText())
                .containsExactlyInAnyOrder("old-pool jdk", "old-timer jdk");
        assertThat(json.at("/skew/count").asLong()).isPositive();
    }

    private Fork start(Jdk jdk, String... flags) throws IOException {
        String tmp = "-Djava.io.tmpdir=" + temporary;
        return flags.length == 0 ? Target.start(jdk, tmp) : Target.start(jdk, tmp, flags[0]);
    }

    /** A report that has begun to record, and has some fires. */
    private Fork recording(Fork target) throws Exception {
        Fork report = report(target, "--duration=1h");
        report.awaitError("recording process");
        Target.tell(target, "beat " + report.process().pid());
        return report;
    }

    private List<String> recordingFiles() {
        return List.of(temporary.toFile().list((parent, name) -> name.endsWith(".jfr")));
    }

    private static Fork report(Fork target, String... options) throws IOException {
        return Fork.startJava(
                Jdk.current(),
                List.of("-XX:TieredStopAtLevel=1", "-jar", Jars.ANALYZER, "report", "--format=json", "--pid"),
                target.process().pid(),
                List.of(options));
    }
}
