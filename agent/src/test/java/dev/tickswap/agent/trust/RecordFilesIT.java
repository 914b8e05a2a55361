package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Endings;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Several JVMs that are given one {@code record} path. */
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

    private static Fork start(Jdk jdk, String options) throws IOException {
        return Fork.startJava(
                jdk,
                "-XX:TieredStopAtLevel=1",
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
