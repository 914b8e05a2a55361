package dev.tickswap.analyzer.attach;

import static dev.tickswap.analyzer.attach.Target.tell;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.core.protocol.Protocol;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.Wire;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each test runs under traffic, with every task audited, and beside another agent's edits. */
class DetachIT {
    private static final int ROUNDS = Integer.getInteger("detach.rounds", 100);
    private static final int ROUNDS_PER_RECORDING = 10;
    private static final List<String> SWAPS =
            List.of("engine=wheel", "engine=heap,cancel=remove", "engine=wheel,tick=auto,wake=tick", "engine=tree");

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void anAgentFromTheCommandLineLeavesAndALaterReleaseTakesItsPlace(Jdk jdk) throws Exception {
        Path first = folder.resolve("first.jfr");
        Path second = folder.resolve("second.jfr");
        try (Fork server = start(
                jdk,
                Jars.agent("engine=wheel,strict,record=" + first),
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+BytecodeVerificationLocal")) {
            long pid = server.process().pid();
            tell(server, "use 1");
            tell(server, "woven 1");

            assertThat(tickswap("detach", pid))
                    .contains("runs on without the agent", "Moved back to the JDK's queue", first.toString());

            assertThat(events(first, "TimerFire")).isNotEmpty();
            tell(server, "gone 1");
            tell(server, "woven 2");
            assertThat(tickswap("detach", pid)).isEqualTo("Process " + pid + " has no agent.\n");

            tickswap("swap", pid, "engine=heap,record=" + second, "--agent", laterRelease());
            tell(server, "use 2");
            assertThat(tickswap("detach", pid, "--format", "json")).containsPattern("\"detached\" ?: true");

            assertThat(events(second, "Agent"))
                    .isNotEmpty()
                    .allMatch(agent -> agent.getString("agentVersion").startsWith("later-"));
            assertThat(events(second, "TimerFire")).isNotEmpty();
            assertThat(events(second, "SchedulerStats"))
                    .anyMatch(stats -> stats.getString("name").equals("busy-timer")
                            && stats.getString("engine").equals("heap"));
            tell(server, "gone 2");
            assertThat(finish(server))
                    .filteredOn(line -> line.startsWith("woven: "))
                    .containsExactly("woven: [ScheduledThreadPoolExecutor, Timer]", "woven: []");
        }
    }

    @Test
    void aDetachFinishesThoughItsCommandIsGone() throws Exception {
        try (Fork server = start(Jdk.current(), Jars.agent("engine=wheel,strict"))) {
            VirtualMachine vm =
                    VirtualMachine.attach(Long.toString(server.process().pid()));
            String socket = vm.getAgentProperties().getProperty(Protocol.SOCKET_PROPERTY);
            vm.detach();

            try (SocketChannel command = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                command.write(Wire.encode(new Request.Detach()));
            }

            tell(server, "gone");
            finish(server);
        }
    }

    @Test
    void aHundredRoundsOfSwapAndDetachLeaveHeapAndMetaspaceFlat() throws Exception {
        try (Fork server = start(Jdk.current(), "-XX:TieredStopAtLevel=1")) {
            for (int round = 1; round <= ROUNDS; round++) {
                boolean measured = round % ROUNDS_PER_RECORDING == 0;
                String options =
                        SWAPS.get(round % SWAPS.size()) + (measured ? ",record=" + folder.resolve("run.jfr") : "");
                try (TargetJvm jvm = Target.connect(server.process().pid())) {
                    jvm.call(new Request.Swap(options, "", false));
                    tell(server, "use " + round + ".");
                    assertThat(jvm.call(new Request.Tasks()).schedulers()).isNotEmpty();
                    assertThat(jvm.detach().orElseThrow().get(0)).startsWith("Moved back");
                }
                if (measured) {
                    tell(server, "gone " + round + ".");
                }
            }
            List<String> lines = finish(server);
            List<String> memory =
                    lines.stream().filter(line -> line.startsWith("memory ")).toList();
            System.out.println(memory + " " + lines.get(lines.size() - 1));
            assertThat(growth(memory, 1)).as("heap").isLessThan(1 << 20);
            assertThat(growth(memory, 2)).as("metaspace").isLessThan(1 << 19);
        }
    }

    /**
     * From the second reading, as the first rounds load classes of the JDK, to the least of the last three, as the JVM frees old
     * versions of a class only when it next sweeps compiled code. An agent that stayed would take over 1 MB each round.
     */
    private static long growth(List<String> readings, int column) {
        List<Long> bytes = readings.stream()
                .map(line -> Long.valueOf(line.split(" ", -1)[column]))
                .toList();
        return Collections.min(bytes.subList(bytes.size() - 3, bytes.size())) - bytes.get(1);
    }

    private Fork start(Jdk jdk, String... flags) throws Exception {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", OtherAgent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path other = folder.resolve("other.jar");
        new JarOutputStream(Files.newOutputStream(other), manifest).close();
        List<String> all = new ArrayList<>(List.of(flags));
        all.addAll(List.of(
                "-javaagent:" + other,
                "-XX:+EnableDynamicAgentLoading",
                "-XX:+UseSerialGC",
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-XX:MarkSweepDeadRatio=0"));
        Fork server = Fork.startJava(jdk, all, Fork.program(AuditedServer.class));
        tell(server, "start");
        return server;
    }

    private static List<String> finish(Fork server) throws Exception {
        server.send("exit");
        return server.finish().succeededQuietly().out().lines().toList();
    }

    private Path laterRelease() throws Exception {
        Path later = Files.copy(Jars.AGENT, folder.resolve("later.jar"));
        try (var jar = FileSystems.newFileSystem(later)) {
            Path manifest = jar.getPath("META-INF/MANIFEST.MF");
            Files.writeString(
                    manifest,
                    Files.readString(manifest).replace("Implementation-Version: ", "Implementation-Version: later-"));
        }
        return later;
    }

    private static String tickswap(Object... arguments) throws Exception {
        return Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, List.of(arguments))
                .succeeded()
                .out();
    }

    private static List<RecordedEvent> events(Path file, String type) throws Exception {
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("tickswap." + type))
                .toList();
    }
}
