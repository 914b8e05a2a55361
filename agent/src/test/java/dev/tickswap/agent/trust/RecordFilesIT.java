package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickswap.agent.trust.programs.Endings;
import dev.tickswap.agent.trust.programs.LongGoodbye;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What becomes of the file of {@code record}, and of the files around it. */
class RecordFilesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void theJdksToolsLeaveARecordingAlone(Jdk jdk) throws Exception {
        Path file = Files.writeString(folder.resolve("server.jfr"), "precious");
        var environment = Map.of("JAVA_TOOL_OPTIONS", Jars.agent("record=" + file));
        for (var tool : List.of(List.of(jdk.tool("java"), "-version"), List.of(jdk.tool("jcmd"), "-h"))) {
            try (Fork fork = Fork.start(tool, environment)) {
                assertThat(fork.finish().succeeded().err()).doesNotContain("tickswap: ");
            }
        }
        assertThat(folder.toFile().list()).containsExactly("server.jfr");
        assertThat(file).hasContent("precious");
    }

    @Test
    void jvmsThatRunAtOnceKeepARecordingEachAndTheLastToEndHasThePath() throws Exception {
        Path file = folder.resolve("new/folder/run.jfr");
        try (Fork first = start(Jdk.current(), "record=" + file)) {
            first.awaitOutput("Asia");
            Jdk newest = Jdk.all().get(Jdk.all().size() - 1);
            try (Fork second = start(newest, "record=" + file);
                    Fork third = start(Jdk.current(), "record=" + file)) {
                second.awaitOutput("Asia");
                third.awaitOutput("Asia");
                for (Fork fork : List.of(second, first, third)) {
                    assertThat(finish(fork).err()).isEmpty();
                }
                assertThat(file.getParent().toFile().list())
                        .containsExactlyInAnyOrder("run.jfr", "run.jfr.1", "run.jfr.2");
                assertThat(pidsIn(file)).containsExactly(third.process().pid());
                assertThat(pidsIn(Path.of(file + ".1")))
                        .containsExactly(first.process().pid());
                assertThat(pidsIn(Path.of(file + ".2")))
                        .containsExactly(second.process().pid());
            }
        }
    }

    @Test
    void oneLineSaysWhenTheOldestMustGoAndALinkStays() throws Exception {
        Path file = Files.writeString(folder.resolve("run.jfr"), "FLR\0newer");
        Path link = Files.createSymbolicLink(folder.resolve("link.jfr"), file);
        Files.writeString(folder.resolve("run.jfr.1"), "FLR\0older");
        try (Fork fork = start(Jdk.current(), "record-keep=1,record=" + link)) {
            assertThat(finish(fork).err()).hasLineCount(1).contains("run.jfr.1", "deleted", "%p");
            assertThat(pidsIn(file)).containsExactly(fork.process().pid());
        }
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("run.jfr.1")).hasContent("FLR\0newer");
    }

    @Test
    void aFileThatIsNoRecordingIsLeftAloneAndTheApplicationRuns() throws Exception {
        Path log = Files.writeString(folder.resolve("app.log"), "a line");
        try (Fork fork = start(Jdk.current(), "record=" + log)) {
            assertThat(finish(fork).err()).hasLineCount(1).contains("not a recording", "runs unrecorded");
        }
        assertThat(folder.toFile().list()).containsExactly("app.log");
        assertThat(log).hasContent("a line");
    }

    @Test
    void aPathThatWasDeletedIsMadeAnew() throws Exception {
        Path file = folder.resolve("target/run.jfr");
        try (Fork fork = start(Jdk.current(), "record=" + file)) {
            fork.awaitOutput("Asia");
            Files.delete(file);
            Files.delete(file.getParent());
            assertThat(finish(fork).err()).isEmpty();
            assertThat(pidsIn(file)).containsExactly(fork.process().pid());
        }
    }

    @Test
    void theRecordingGoesOnWhenTheTemporaryFolderIsCleanedOut() throws Exception {
        Path file = folder.resolve("run.jfr");
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        try (Fork fork = start(Jdk.current(), "record=" + file, "-Djava.io.tmpdir=" + temporary)) {
            fork.awaitOutput("Asia");
            for (File repository : temporary.toFile().listFiles()) {
                Stream.of(repository.listFiles()).forEach(File::delete);
                repository.delete();
            }
            await().atMost(Duration.ofMinutes(1)).until(() -> temporary.toFile().list().length > 0);
            finish(fork);
        }
        assertThat(addsIn(file)).isPositive();
    }

    @Test
    void aRecordingWhoseDestinationIsFullGoesElsewhere() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        try (Fork fork = start(Jdk.current(), "record=/dev/full", "-Djava.io.tmpdir=" + folder)) {
            String said = finish(fork).err();
            assertThat(said).hasLineCount(1).contains("so it goes to " + folder);
            assertThat(pidsIn(Path.of(said.replaceAll(".*goes to ", "").strip())))
                    .containsExactly(fork.process().pid());
        }
    }

    @Test
    void aDumpWithoutAFileNameLeavesThePathLocked() throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork first = start(Jdk.current(), "record=" + file)) {
            first.awaitOutput("Asia");
            var dump = List.of(Jdk.current().tool("jcmd"), "" + first.process().pid(), "JFR.dump", "name=tickswap");
            try (Fork jcmd = Fork.start(dump, Map.of())) {
                String said = jcmd.finish().succeeded().out().strip();
                Path dumped = Path.of(said.substring(said.lastIndexOf('\n') + 1));
                assertThat(pidsIn(dumped)).containsExactly(first.process().pid());
                Files.delete(dumped);
            }
            try (Fork second = start(Jdk.current(), "record=" + file)) {
                finish(second);
                finish(first);
                assertThat(pidsIn(file)).containsExactly(first.process().pid());
                assertThat(pidsIn(Path.of(file + ".1")))
                        .containsExactly(second.process().pid());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void shutdownHooksAreRecordedAndNothingWaitsForThemToBeSaved(Jdk jdk) throws Exception {
        Path file = folder.resolve("run.jfr");
        Path own = folder.resolve("own.jfr");
        try (Fork fork = Fork.startJava(
                jdk,
                "-XX:TieredStopAtLevel=1",
                "-XX:StartFlightRecording:settings=none,filename=" + own,
                "-Djava.io.tmpdir=" + folder,
                Jars.agent("record=" + file),
                List.of("-cp", Launch.TEST_CLASSES.toString(), LongGoodbye.class.getName()))) {
            await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> addsIn(file) == 1 && addsIn(own) == 1);
            fork.send("");
            fork.finish().succeededQuietly();
        }
        assertThat(addsIn(file)).isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("run.jfr", "own.jfr");
    }

    private static long addsIn(Path file) throws IOException {
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("tickswap.TimerAdd"))
                .count();
    }

    private static Fork start(Jdk jdk, String options, String... flags) throws IOException {
        return Fork.startJava(
                jdk,
                "-XX:TieredStopAtLevel=1",
                List.of(flags),
                Jars.agent(options),
                List.of("-cp", Launch.TEST_CLASSES.toString(), Endings.class.getName(), "wait"));
    }

    private static Fork.Result finish(Fork fork) throws Exception {
        fork.send("\n");
        Fork.Result result = fork.finish();
        assertThat(result.status()).as(result.err()).isEqualTo(7);
        return result;
    }

    private static List<Long> pidsIn(Path file) throws IOException {
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("tickswap.Agent"))
                .map(event -> event.getLong("pid"))
                .distinct()
                .toList();
    }
}
