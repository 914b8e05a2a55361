package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Event;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every pid here is that of a process that the test started and has not yet collected, or one that cannot exist. */
class AttachIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void oldSchedulersKeepTheirQueueAndNewOnesGetTheEngine(Jdk jdk) throws Exception {
        Path file = folder.resolve("my run.jfr");
        try (Fork target = Target.start(jdk)) {
            assertThat(attach(target, "engine=heap,record=" + file)
                            .succeededQuietly()
                            .out())
                    .contains("the agent is loaded", "new schedulers get engine=heap", "(2 found)", file.toString());
            Target.tell(target, "beat");
            Target.tell(target, "schedule");
            assertThat(attach(target, "engine=tree").succeededQuietly().out())
                    .contains("already", "get engine=heap", "ignored engine=tree", file.toString());
            Target.tell(target, "create");
            target.send("exit");
            assertThat(target.finish().succeeded().err().lines())
                    .as("nothing but the JDK's warning about dynamic agents")
                    .allMatch(line -> jdk.feature() >= 21 && line.matches("WARNING: .*(agent|serviceability tool).*"));
        }
        List<Event> events = new ArrayList<>();
        Recordings.one(file).read(events::add);
        for (String name : List.of("old-pool", "old-timer")) {
            Event.Stats stats = lastStats(events, name);
            assertThat(stats.setup().engine()).isEqualTo("jdk");
            assertThat(stats.setup().requestedEngine()).isEqualTo("heap");
            assertThat(stats.setup().engineReason()).contains("agent");
            assertThat(stats.totals().added()).as("adds of %s", name).isOne();
            assertRanWithItsFarTasksQueued(events, stats);
        }
        for (String name : List.of("new-pool", "new-timer")) {
            Event.Stats stats = lastStats(events, name);
            assertThat(stats.setup().engine()).isEqualTo("heap");
            assertThat(stats.totals().added()).as("adds of %s", name).isEqualTo(Target.PENDING + 1);
            assertRanWithItsFarTasksQueued(events, stats);
        }
    }

    @Test
    void aBareAttachOnlyObservesAndAStoppedRecordingCanBeStartedAgain() throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork target = Target.start(Jdk.current())) {
            assertThat(attach(target, "").succeededQuietly().out())
                    .contains("new schedulers get engine=jdk", "no recording");
            attach(target, "record=" + file).succeededQuietly();
            Target.jcmd(target, "JFR.stop name=tickswap");
            assertThat(attach(target, "record=" + file).succeededQuietly().out())
                    .contains("has been stopped", "A recording has started")
                    .doesNotContain("running already");
            target.send("exit");
            target.finish().succeeded();
        }
        assertThat(List.of(file, folder.resolve("run.jfr.1"))).allMatch(Recordings::isRecording);
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void aRunThatIsOlderThanTheAgentIsSeenAndBlamed(Jdk jdk) throws Exception {
        assertHeldUpTheHeartbeats(recordFromWithinAHold(jdk));
    }

    @Test
    void soIsOneThatIsOlderThanTheRecording() throws Exception {
        assertHeldUpTheHeartbeats(recordFromWithinAHold(Jdk.current(), Jars.agent("strict=true")));
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void aRefusedOptionLeavesTheTargetRunningAndOpenToAnotherTry(Jdk jdk) throws Exception {
        Path underAFile = Files.createFile(folder.resolve("file")).resolve("run.jfr");
        try (Fork target = Target.start(jdk)) {
            assertRefused(attach(target, "engine=whel"), 2, "whel");
            // Only the target can find this one out.
            assertRefused(attach(target, "strict=true,record=" + underAFile), 3, underAFile.toString());
            Target.tell(target, "beat");
            assertThat(attach(target, "engine=tree").succeededQuietly().out()).contains("the agent is loaded");
            Target.tell(target, "create");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+DisableAttachMechanism, attach disabled",
        "-XX:+DisableAttachMechanism -XX:-UsePerfData, attach",
        "-XX:-EnableDynamicAgentLoading, -XX:+EnableDynamicAgentLoading"
    })
    void aJvmThatForbidsItIsNamedAndUndisturbed(String flags, String cause) throws Exception {
        for (Jdk jdk : Jdk.all()) {
            try (Fork target = Target.start(jdk, flags.split(" ", -1))) {
                assertRefused(attach(target, ""), 3, cause);
                target.send("exit");
                assertThat(target.finish().succeededQuietly().out().lines()).containsExactly("did start");
            }
        }
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aProcessThatIsNotAJvmIsNotSignalled() throws Exception {
        try (Fork cat = Fork.start(List.of("cat"), Map.of())) {
            assertRefused(attach(cat, ""), 3, "not a JVM");
            cat.send("alive");
            cat.awaitOutput("alive");
        }
    }

    @ParameterizedTest
    @CsvSource({"-XX:+UsePerfData", "-XX:-UsePerfData"})
    void aJavaThatIsTooOldIsNamedBeforeAnythingIsLoaded(String counters) throws Exception {
        assumeFalse(Jdk.tooOld().isEmpty(), "no JDK older than 17 was found");
        Path source = Files.writeString(folder.resolve("Old.java"), """
                class Old {
                    public static void main(String[] arguments) throws Exception {
                        System.out.println("ready");
                        System.in.read();
                    }
                }
                """);
        ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-Xlint:-options", "--release", "8", source.toString());
        for (Jdk jdk : Jdk.tooOld()) {
            try (Fork target = Fork.startJava(jdk, counters, "-cp", folder, "Old")) {
                target.awaitOutput("ready");
                assertRefused(attach(target, ""), 3, "runs Java " + (jdk.feature() == 8 ? "1.8" : jdk.feature()) + ".");
                target.send("exit");
                assertThat(target.finish().succeededQuietly().out()).isEqualTo("ready\n");
            }
        }
    }

    @Test
    void aWrongPidIsNamed() throws Exception {
        assertRefused(tickswap("attach", "999999999"), 3, "there is no process 999999999");
        assertRefused(tickswap("attach", "engine=heap"), 2, "is not a process id");
    }

    /** On Linux, {@link ContainerIT} lists JVMs. */
    @Test
    @DisabledOnOs(OS.LINUX)
    void withNoPidItListsTheJvms() throws Exception {
        try (Fork target = Target.start(Jdk.current())) {
            assertThat(tickswap("attach").succeededQuietly().out())
                    .containsPattern("(?m)^ *" + target.process().pid() + " +" + Target.class.getName());
        }
    }

    private Path recordFromWithinAHold(Jdk jdk, String... flags) throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork target = Target.start(jdk, flags)) {
            Target.tell(target, "hold");
            attach(target, "record=" + file).succeededQuietly();
            Target.tell(target, "release");
            Target.tell(target, "beat");
            target.send("exit");
            target.finish().succeeded();
        }
        return file;
    }

    private static void assertHeldUpTheHeartbeats(Path file) {
        String hold = Target.class.getName() + "$Hold";
        List<Event> events = new ArrayList<>();
        Recordings.one(file).read(events::add);
        events.sort(Comparator.comparingLong(Event::timeNanos));
        for (String name : List.of("old-pool", "old-timer")) {
            long id = lastStats(events, name).schedulerId();
            List<Event> own = events.stream()
                    .filter(event -> event instanceof Event.OfScheduler of && of.schedulerId() == id)
                    .toList();
            List<String> running = own.stream()
                    .filter(Event.Stats.class::isInstance)
                    .map(event -> ((Event.Stats) event).longestRun())
                    .map(run -> run == null ? "" : run.task())
                    .toList();
            assertThat(running.get(0)).as("first seen running on %s", name).isEqualTo(hold);
            assertThat(running.get(running.size() - 1)).isNotEqualTo(hold);
            var first = (Event.Fire) own.stream()
                    .filter(Event.Fire.class::isInstance)
                    .findFirst()
                    .orElseThrow();
            assertThat(first.blockedBy()).isEqualTo(hold);
            assertThat(first.busyNanos() + first.freeForNanos()).isEqualTo(first.skewNanos());
        }
    }

    private static void assertRanWithItsFarTasksQueued(List<Event> events, Event.Stats stats) {
        // The heartbeat is out of a pool's queue while it runs.
        assertThat(stats.depth()).as("depth of %s", stats.name()).isBetween(Target.PENDING, Target.PENDING + 1);
        assertThat(events.stream()
                        .filter(event -> event instanceof Event.Fire fire && fire.schedulerId() == stats.schedulerId())
                        .count())
                .as("fires of %s", stats.name())
                .isGreaterThan(Target.BEATS / 2);
    }

    private static Event.Stats lastStats(List<Event> events, String name) {
        return events.stream()
                .filter(event ->
                        event instanceof Event.Stats stats && stats.name().equals(name))
                .map(Event.Stats.class::cast)
                .max(Comparator.comparingLong(Event::timeNanos))
                .orElseThrow(() -> new AssertionError("no statistics of " + name));
    }

    private static void assertRefused(Fork.Result result, int status, String cause) {
        assertThat(result.err()).startsWith("tickswap: ").contains(cause).doesNotContain("\tat ");
        assertThat(result.status()).isEqualTo(status);
    }

    private static Fork.Result attach(Fork target, String options) throws Exception {
        return tickswap("attach", Long.toString(target.process().pid()), options);
    }

    private static Fork.Result tickswap(String... arguments) throws Exception {
        return Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, List.of(arguments));
    }
}
