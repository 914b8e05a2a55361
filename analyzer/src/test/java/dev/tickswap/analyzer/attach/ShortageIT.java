package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A server that runs short of disk, descriptors and heap ends the same with tickswap as without. */
@EnabledOnOs(OS.LINUX)
class ShortageIT {
    private static final List<String> BAD_DAY = List.of(
            "burst 1",
            "take-descriptors",
            "burst 2",
            "free-descriptors",
            "burst 3",
            "nearly-fill-disk",
            "burst 4",
            "free-disk",
            "burst 5",
            "fill-heap",
            "burst 6");

    private static final long ADDS = 6L * ShortServer.TIMEOUTS_PER_BURST;

    @TempDir
    Path folder;

    @BeforeAll
    static void needsMountsOfItsOwn() throws Exception {
        try (Fork probe = Fork.start(List.of("sh", "-c", "unshare -rm mount -t tmpfs none /mnt"), Map.of())) {
            assumeTrue(probe.finish().status() == 0, "this user cannot mount in a namespace");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void everyWayOfUseEndsAsTheStockJdkDoes(Jdk jdk) throws Exception {
        // They mostly wait, so they run side by side.
        List<Callable<List<String>>> ways =
                List.of(() -> stock(jdk), () -> recorded(jdk), () -> reported(jdk), () -> swappedAndWatched(jdk));
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<List<String>>> outcomes = threads.invokeAll(ways);
            assertThat(outcomes.get(0).get()).contains("did burst 6", "uncaught in null");
            for (Future<List<String>> outcome : outcomes) {
                assertThat(outcome.get()).isEqualTo(outcomes.get(0).get());
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void withoutRoomACommandRefusesAndRecordRunsOnUnrecorded() throws Exception {
        try (Fork server = start(Jdk.current(), "4m", "", Jars.agent("record=" + folder.resolve("run.jfr")))) {
            assertThat(server.awaitError("runs unrecorded")).hasLineCount(1).contains("12 MB of free space");
            for (String command : List.of("report --pid", "watch")) {
                try (Fork refused = tickswap(command, server)) {
                    Fork.Result result = refused.finish();
                    assertThat(result.err()).hasLineCount(1).contains("runs on as before", "12 MB of free space");
                    assertThat(result.status()).isEqualTo(3);
                }
            }
            assertThat(Target.jcmd(server, "Thread.print")).doesNotContain("JFR");
            assertThat(finish(server)).contains("uncaught in null");
        }
    }

    @Test
    void aFileSizeLimitBoundsTheRecording() throws Exception {
        Path file = folder.resolve("run.jfr");
        // In blocks of 512 bytes: 3 MB, which is less than one burst.
        try (Fork server = start(Jdk.current(), "1g", "ulimit -f 6144;", Jars.agent("record=" + file))) {
            Target.tell(server, "burst 1");
            Target.tell(server, "burst 2");
            finish(server);
        }
        assertThat(added(report(file))).isEqualTo(2 * ShortServer.TIMEOUTS_PER_BURST);
    }

    @Test
    void aRecordingEndsOnlyWhenADescriptorIsFree() throws Exception {
        try (Fork server = start(Jdk.current(), "64m", "", "-XX:StartFlightRecording:settings=none");
                Fork report = tickswap("report --format=json --duration=1h --pid", server)) {
            report.awaitError("recording process");
            Target.tell(server, "burst");
            Target.tell(server, "take-descriptors");
            try (Fork another = tickswap("watch", server)) {
                assertThat(another.finish().err()).hasLineCount(1).contains("free file descriptors");
            }
            report.process().toHandle().destroy();
            report.awaitError("no free file descriptor");
            Target.tell(server, "free-descriptors");
            assertThat(added(json(report.finish()))).isEqualTo(ShortServer.TIMEOUTS_PER_BURST);
            finish(server);
        }
    }

    @Test
    void aRecordingThatFitsNowhereIsKeptAsJfrLeftIt() throws Exception {
        Path temporary = folder.resolve("tmp");
        Path file = temporary.resolve("run.jfr");
        // The mount ends with the shell, so the shell makes the report. One chunk must outgrow the reserve.
        String script = "mount -t tmpfs -o size=320m none \"$0\" && \"$@\" && "
                + Jdk.current().tool("java") + " -jar " + Jars.ANALYZER
                + " report --format=json \"$0\"/tickswap-* > \"$0\"/../report.json";
        try (Fork server =
                start(Jdk.current(), Files.createDirectory(temporary), script, Jars.agent("record=" + file))) {
            Target.tell(server, "burst");
            Target.tell(server, "nearly-fill-disk");
            server.awaitError("is full");
            Target.tell(server, "fill-disk");
            server.send("exit");
            assertThat(server.finish().succeeded().err()).contains("files are kept in " + temporary);
        }
        assertThat(added(new ObjectMapper()
                        .readTree(folder.resolve("report.json").toFile())))
                .isEqualTo(ShortServer.TIMEOUTS_PER_BURST);
    }

    @Test
    void aWriterThatTakesEveryFreedByteCannotEndTheJvm() throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork server = start(Jdk.current(), "16m", "", Jars.agent("record=" + file))) {
            Target.tell(server, "nearly-fill-disk");
            server.awaitError("is full");
            Target.tell(server, "burst-on-full-disk");
            finish(server);
        }
        // It ends with the disk still full.
        assertThat(added(report(file))).isEqualTo(ShortServer.TIMEOUTS_PER_BURST);
    }

    @Test
    void ourEventsCannotFillTheDiskThroughTheApplicationsOwnRecording() throws Exception {
        Path file = folder.resolve("own.jfr");
        try (Fork server = start(
                Jdk.current(),
                "24m",
                "",
                "-XX:StartFlightRecording:settings=none,filename=" + file,
                Jars.agent("sample=1"))) {
            // Written whole, they take over 30 MB.
            for (int burst = 1; burst <= 4; burst++) {
                Target.tell(server, "burst " + burst);
            }
            server.awaitError("only a sample");
            finish(server);
        }
        assertThat(Files.size(file)).isLessThan((24 << 20) / 3);
        assertThat(added(report(file))).isEqualTo(4 * ShortServer.TIMEOUTS_PER_BURST);
    }

    @Test
    void jfrStillHasItsPeriodicThreadAfterAFullHeap() throws Exception {
        try (Fork server = start(Jdk.current(), "64m", "", Jars.agent("record=" + folder.resolve("run.jfr")))) {
            Target.tell(server, "fill-heap");
            Target.tell(server, "await-jfr");
            assertThat(finish(server)).contains("uncaught in null");
        }
    }

    @Test
    void aHeapWithoutRoomIsRefusedWithBothFigures() throws Exception {
        try (Fork server = start(Jdk.current(), "64m", "", "-XX:+ExitOnOutOfMemoryError")) {
            Target.tell(server, "queue-up");
            try (Fork swap = tickswap("swap", server, "engine=tree")) {
                assertThat(swap.finish().err())
                        .hasLineCount(1)
                        .containsPattern("the swap needs \\d+ MB of heap, and only \\d+ MB");
            }
            finish(server);
        }
        // Finding an agent that is already there takes heap too.
        for (String flag : List.of("-XX:-UsePerfData", Jars.agent("engine=jdk"))) {
            try (Fork server = start(Jdk.current(), "64m", "", "-XX:+ExitOnOutOfMemoryError", flag)) {
                Target.tell(server, "leave-3-mb");
                assertRefusedForHeap("report --pid", server, "a command needs 12");
                assertRefusedForHeap("detach", server, "a command needs 4");
                finish(server);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void aG1HeapThatIsNearlyOutOfRegionsIsNotAttachedTo(Jdk jdk) throws Exception {
        try (Fork server = Fork.startJava(
                jdk, "-Xmx48m", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError", Fork.program(ShortServer.class))) {
            Target.tell(server, "leave-5-mb");
            assertRefusedForHeap("tasks", server, "attaching needs 6");
            assertThat(LinuxProcess.of(server.process().pid()).hasThread("Attach Listener"))
                    .isFalse();
            finish(server);
        }
    }

    @Test
    void aDetachNeedsLessHeapThanOtherCommands() throws Exception {
        try (Fork server = start(Jdk.current(), "64m", "", "-XX:+ExitOnOutOfMemoryError", Jars.agent("engine=wheel"))) {
            Target.tell(server, "leave-8-mb");
            try (Fork detach = tickswap("detach", server)) {
                assertThat(detach.finish().succeeded().out()).contains("runs on without the agent");
            }
            finish(server);
        }
    }

    @Test
    void aDetachWithoutRoomForTheJdksQueueIsRefused() throws Exception {
        try (Fork server = start(
                Jdk.current(), "64m", "", "-Xmx128m", "-XX:+ExitOnOutOfMemoryError", Jars.agent("engine=wheel"))) {
            for (int round = 1; round <= 5; round++) {
                Target.tell(server, "queue-up " + round);
            }
            Target.tell(server, "leave-8-mb");
            assertRefusedForHeap("detach", server, "the detach needs 10");
            finish(server);
        }
    }

    @Test
    void aHeapThatIsFullOfGarbageIsNotRefused() throws Exception {
        try (Fork server = Fork.startJava(Jdk.current(), "-Xmx64m", "-XX:+UseG1GC", Fork.program(ShortServer.class))) {
            Target.tell(server, "leave-5-mb");
            Target.tell(server, "drop-ballast");
            try (Fork tasks = tickswap("tasks", server)) {
                assertThat(tasks.finish().succeeded().out()).contains("short");
            }
            finish(server);
        }
    }

    private static void assertRefusedForHeap(String command, Fork server, String need) throws Exception {
        try (Fork refused = tickswap(command, server)) {
            assertThat(refused.finish().err()).hasLineCount(1).containsPattern(need + " MB of heap, and only \\d MB");
        }
    }

    private List<String> stock(Jdk jdk) throws Exception {
        try (Fork server = start(jdk, "16m", "")) {
            liveThroughTheBadDay(server);
            return finish(server);
        }
    }

    private List<String> recorded(Jdk jdk) throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork server = start(jdk, "16m", "", Jars.agent("record=" + file))) {
            liveThroughTheBadDay(server);
            server.awaitError("is full");
            List<String> outcome = finish(server);
            assertThat(Files.size(file)).isLessThan((16 << 20) / 6);
            JsonNode report = report(file);
            assertThat(added(report)).isEqualTo(ADDS);
            assertThat(report.get("warnings").toString()).contains("only a sample", "disk is full");
            return outcome;
        }
    }

    private List<String> reported(Jdk jdk) throws Exception {
        try (Fork server = start(jdk, "16m", "");
                Fork report = tickswap("report --format=json --duration=1h --pid", server)) {
            report.awaitError("recording process");
            liveThroughTheBadDay(server);
            List<String> outcome = finish(server);
            assertThat(added(json(report.finish().succeeded()))).isEqualTo(ADDS);
            return outcome;
        }
    }

    private List<String> swappedAndWatched(Jdk jdk) throws Exception {
        try (Fork server = start(jdk, "16m", "");
                Fork swap = tickswap("swap", server, "engine=wheel")) {
            swap.finish().succeeded();
            try (Fork watch = tickswap("watch --interval=1s", server)) {
                watch.awaitOutput("wheel");
                liveThroughTheBadDay(server);
                List<String> outcome = finish(server);
                assertThat(watch.finish().succeeded().err()).contains("is full", "has exited");
                return outcome;
            }
        }
    }

    private static void liveThroughTheBadDay(Fork server) throws IOException {
        for (String step : BAD_DAY) {
            Target.tell(server, step);
        }
    }

    /** Returns what the server has printed, less what JFR logs when its own code meets the full heap. */
    private static List<String> finish(Fork server) throws Exception {
        server.send("exit");
        return server.finish()
                .succeeded()
                .out()
                .lines()
                .filter(line -> !line.contains("][jfr"))
                .toList();
    }

    /** Starts a server with 256 descriptors, and a temporary folder of this size that only it has. */
    private Fork start(Jdk jdk, String size, String limits, String... flags) throws IOException {
        String script = limits + "ulimit -n 256; mount -t tmpfs -o size=" + size + " none \"$0\" && exec \"$@\"";
        return start(jdk, Files.createTempDirectory(folder, "tmp"), script, flags);
    }

    private Fork start(Jdk jdk, Path temporary, String script, String... flags) throws IOException {
        List<String> command = new ArrayList<>(List.of("unshare", "-rm", "sh", "-c", script, temporary.toString()));
        command.addAll(List.of(jdk.tool("java"), "-Xmx48m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        command.add("-XX:ErrorFile=" + folder.resolve("crash-%p.log"));
        command.add("-Djava.io.tmpdir=" + temporary);
        command.addAll(List.of(flags));
        command.addAll(Fork.program(ShortServer.class));
        Fork server = Fork.start(command, Map.of());
        Target.tell(server, "start");
        return server;
    }

    private static Fork tickswap(String command, Fork server, String... more) throws IOException {
        return Fork.startJava(
                Jdk.current(),
                "-jar",
                Jars.ANALYZER,
                List.of(command.split(" ", -1)),
                server.process().pid(),
                List.of(more));
    }

    private static JsonNode report(Path file) throws Exception {
        return json(Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "report", "--format=json", file)
                .succeeded());
    }

    private static JsonNode json(Fork.Result result) throws IOException {
        assertThat(result.out()).as(result.err()).isNotEmpty();
        return new ObjectMapper().readTree(result.out());
    }

    private static long added(JsonNode report) {
        return report.at("/schedulers/0/totals/added").asLong();
    }
}
