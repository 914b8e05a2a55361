package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.SwapReply;
import dev.tickswap.core.protocol.SwapReply.Outcome;
import dev.tickswap.core.protocol.SwapReply.Row;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every pid here is that of a process that the test started. */
class SwapIT {
    @TempDir
    Path folder;

    /** Swaps under a lease, and waits to be killed. */
    public static final class Holder {
        public static void main(String[] args) throws IOException {
            Target.connect(Long.parseLong(args[0])).call(leased(args[1]));
            System.out.println("holding");
            System.in.read();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void schedulersOlderThanTheAgentMoveUnderTrafficAndLoseNothing(Jdk jdk) throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork server = BusyServer.start(jdk)) {
            Target.tell(server, "cancel");
            try (Fork killed = start("swap", server, "engine=wheel,record=" + file)) {
                Target.tell(server, "await-agent");
                killed.process().destroyForcibly();
            }
            assertThat(swap(server, "engine=wheel").rows())
                    .as("the agent finishes the swap of a command that was killed")
                    .extracting(Row::name, Row::outcome)
                    .containsExactlyInAnyOrder(
                            tuple("busy-pool", Outcome.UNCHANGED), tuple("busy-timer", Outcome.UNCHANGED));
            assertThat(swap(server, "engine=heap,cancel=remove").rows())
                    .extracting(Row::dropped)
                    .containsExactly((long) BusyServer.CANCELLED, (long) BusyServer.CANCELLED);
            for (String engine : List.of("engine=hashed-wheel", "engine=jdk", "engine=wheel")) {
                assertThat(swap(server, engine + ",cancel=keep").rows())
                        .hasSize(2)
                        .allSatisfy(row -> {
                            assertThat(row.to()).isEqualTo(engine);
                            assertThat(row.tasks()).isGreaterThanOrEqualTo(BusyServer.FAR);
                        });
            }
            Target.tell(server, "verify");
            server.send("exit");
            server.finish().succeededQuietly();
        }
        List<Event.EngineChanged> changes = new ArrayList<>();
        Recordings.one(file).read(event -> {
            if (event instanceof Event.EngineChanged change) {
                changes.add(change);
            }
        });
        changes.sort(Comparator.comparingLong(Event::timeNanos));
        assertThat(changes.stream()
                        .collect(Collectors.groupingBy(
                                Event.EngineChanged::schedulerId,
                                Collectors.mapping(Event.EngineChanged::engine, Collectors.joining(" "))))
                        .values())
                .containsExactly("wheel heap hashed-wheel jdk wheel", "wheel heap hashed-wheel jdk wheel");
    }

    @Test
    void theCommandSaysWhatMovedAndWhatIsWrongChangesNothing() throws Exception {
        try (Fork target = Target.start(Jdk.current())) {
            assertRefused(run("swap", target, "engine=whel"), 2, "whel");
            assertRefused(run("swap", target, "verbose"), 2, "nothing to swap");
            assertThat(Target.jcmd(target, "VM.classloaders")).doesNotContain("tickswap");
            assertThat(words(run("swap", target, "engine=tree,wake=tick", "--scheduler", "OLD-P")))
                    .contains("moved 1 of 1 scheduler", "old-pool executor jdk tree,wake=tick", "agent was loaded")
                    .contains("new ones still get engine=jdk.");
            assertRefused(
                    run("swap", target, "engine=heap", "--scheduler", "nope"), 3, "\"old-pool\"", "\"old-timer\"");
            JsonNode json = new ObjectMapper()
                    .readTree(run("swap", target, "executor-engine=hashed-wheel,spin=1ms", "--format=json")
                            .succeededQuietly()
                            .out());
            assertThat(json.findValuesAsText("outcome")).containsExactly("moved", "unchanged");
            assertThat(json.findValuesAsText("to")).containsExactly("engine=hashed-wheel,wake=tick", "engine=jdk");
            assertThat(json.get("notes").toString()).contains("spin=1ms has no effect");
            assertThatThrownBy(() -> swap(target, "slots=8/8,cancel=remove")).hasMessageContaining("one level");
            Target.tell(target, "create");
            assertThat(settings(target))
                    .isEqualTo(Map.of(
                            "old-pool", "engine=hashed-wheel,wake=tick",
                            "old-timer", "engine=jdk",
                            "new-pool", "engine=hashed-wheel",
                            "new-timer", "engine=jdk"));
        }
    }

    @Test
    void commandsThatRunAtOnceEachGetTheirOwnAnswer() throws Exception {
        try (Fork target = Target.start(Jdk.current(), Jars.agent("engine=heap"))) {
            settings(target);
            Stream.of("engine=tree", "engine=list", "engine=jdk")
                    .map(options -> CompletableFuture.runAsync(
                            () -> {
                                for (int turn = 0; turn < 5; turn++) {
                                    assertThat(swap(target, options).rows())
                                            .extracting(Row::to)
                                            .containsExactly(options, options);
                                }
                            },
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            Target.tell(target, "beat");
        }
    }

    @Test
    void aLeaseEndsOnTheSettingsThatItBeganWithHoweverItEnds() throws Exception {
        Path rules = Files.writeString(folder.resolve("rules.properties"), """
                engine=heap
                scheduler.a.match=*Target$Schedulers
                scheduler.a.executor-engine=tree
                scheduler.a.timer-engine=jdk
                scheduler.a.cancel=remove
                """);
        String pool = "engine=tree,cancel=remove";
        String timer = "engine=heap,cancel=remove";
        var original = Map.of("old-pool", pool, "old-timer", timer, "new-pool", pool, "new-timer", timer);
        try (Fork target = Target.start(Jdk.current(), Jars.agent("config=" + rules));
                TargetJvm jvm = Target.connect(target.process().pid())) {
            try (Closeable restoring = () -> jvm.call(new Request.Release(Request.Held.SCHEDULERS))) {
                jvm.call(leased("engine=wheel,wake=tick,cancel=keep"));
                Target.tell(target, "create");
                assertThat(jvm.call(leased("engine=list")).rows())
                        .hasSize(4)
                        .extracting(Row::from, Row::to)
                        .containsOnly(tuple("engine=wheel,wake=tick", "engine=list,cancel=remove"));
                assertThatThrownBy(() -> swap(target, "engine=heap")).hasMessageContaining("is running an A/B");
            }
            assertThat(settings(target)).isEqualTo(original);

            try (Fork holder =
                    Fork.startJava(Jdk.current(), Fork.program(Holder.class), jvm.pid(), "engine=jdk,cancel=keep")) {
                holder.awaitOutput("holding");
            }
            assertThat(settingsOnceFree(target)).isEqualTo(original);

            assertThat(swap(target, "cancel=keep").rows())
                    .as("the heap only stood in for the Timers' own queue")
                    .extracting(Row::to)
                    .containsOnly("engine=tree", "engine=jdk");
        }
    }

    @Test
    void anAgentOfAnotherReleaseIsNamedAndLeftAlone() throws Exception {
        try (Fork server = BusyServer.start(Jdk.current())) {
            Target.tell(server, "pose-as-first-release");
            assertThatThrownBy(() -> swap(server, "engine=heap"))
                    .hasMessageContainingAll("version 0.1.0 (protocol 0)", "this command is", "restart");
        }
    }

    /** By scheduler. {@code wake=exact} is what they all have, so asking changes nothing. */
    private static Map<String, String> settings(Fork target) {
        return swap(target, "wake=exact").rows().stream().collect(Collectors.toMap(Row::name, Row::from));
    }

    private static Map<String, String> settingsOnceFree(Fork target) {
        return await().atMost(Duration.ofMinutes(1))
                .ignoreException(UnusableInputException.class)
                .until(() -> settings(target), found -> true);
    }

    private static Request.Swap leased(String options) {
        return new Request.Swap(options, "", true);
    }

    private static SwapReply swap(Fork target, String options) {
        try (TargetJvm jvm = Target.connect(target.process().pid())) {
            return jvm.call(new Request.Swap(options, "", false));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static Fork start(String command, Fork target, String... arguments) throws IOException {
        return Fork.startJava(
                Jdk.current(),
                List.of("-XX:TieredStopAtLevel=1", "-jar", Jars.ANALYZER, command),
                target.process().pid(),
                List.of(arguments));
    }

    private static Fork.Result run(String command, Fork target, String... arguments) throws Exception {
        try (Fork fork = start(command, target, arguments)) {
            return fork.finish();
        }
    }

    private static String words(Fork.Result result) {
        return result.succeededQuietly().out().replaceAll("\\s+", " ");
    }

    private static void assertRefused(Fork.Result result, int status, String... causes) {
        assertThat(result.err()).startsWith("tickswap: ").contains(causes).doesNotContain("\tat ");
        assertThat(result.status()).isEqualTo(status);
    }
}
