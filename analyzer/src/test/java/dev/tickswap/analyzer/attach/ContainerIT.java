package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.attach.Contained.Kind;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Commands on the host, against JVMs in namespaces that the test makes. */
@EnabledOnOs(OS.LINUX)
class ContainerIT {
    @TempDir
    Path temp;

    @BeforeAll
    static void needsNamespaces() throws Exception {
        Contained.assumePossible();
    }

    @ParameterizedTest
    @EnumSource(names = {"CONTAINER", "USER_NAMESPACE"})
    void commandsReachItWithNoHandWorkAndLeaveNothing(Kind kind) throws Exception {
        Path config = Files.writeString(temp.resolve("only here.properties"), "engine=heap\n");
        try (Contained target = Contained.start(kind, Jdk.current(), temp, "", "")) {
            String report = tickswap("report", "--pid", target.pid(), "--duration", "1s", "--format", "json")
                    .succeeded()
                    .out();
            assertThat(new ObjectMapper().readTree(report).at("/totals/fired").asLong())
                    .isPositive();
            assertThat(tickswap("swap", target.pid(), "config=" + config)
                            .succeededQuietly()
                            .out())
                    .contains("engine=heap");
            assertThat(tickswap("watch", target.pid(), "--count", 1).succeeded().out())
                    .contains("heap");

            tickswap("detach", target.pid()).succeeded();
            assertThat(tickswap("attach", target.pid(), "record=/tmp/run.jfr")
                            .succeeded()
                            .err())
                    .contains("has its own file system");

            assertThat(target.namesInTmp())
                    .contains("run.jfr")
                    .noneMatch(name -> name.contains("tickswap") || name.contains("attach"));
            assertThat(target.finish()).isEqualTo("ready\n");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void aServiceWithAPrivateTmpPrintsNoThreadDump(Jdk jdk) throws Exception {
        try (Contained target = Contained.start(Kind.PRIVATE_TMP, jdk, temp, "", "")) {
            assertThat(Fork.java(jdk, "-jar", Jars.ANALYZER, "swap", target.pid(), "engine=tree")
                            .succeededQuietly()
                            .out())
                    .contains("engine=tree");
            assertThat(target.finish()).isEqualTo("ready\n");
        }
    }

    @Test
    void commandsThatStartAtOnceSendOneSignal() throws Exception {
        try (Contained target = Contained.start(Kind.PRIVATE_TMP, Jdk.current(), temp, "", "");
                Fork first = Fork.startJava(Jdk.current(), "-jar", Jars.ANALYZER, "attach", target.pid());
                Fork second = Fork.startJava(Jdk.current(), "-jar", Jars.ANALYZER, "attach", target.pid())) {
            first.finish().succeededQuietly();
            second.finish().succeededQuietly();
            assertThat(target.finish()).isEqualTo("ready\n");
        }
    }

    @Test
    void linksInItsTmpAreNotFollowed() throws Exception {
        Path outside = Files.createDirectory(temp.resolve("outside"));
        String links = "ln -s '" + outside + "/marker' /tmp/.attach_pid1; ln -s '" + outside + "' /tmp/work";
        try (Contained target = Contained.start(Kind.CONTAINER, Jdk.current(), temp, links, "");
                TargetFiles files = TargetFiles.of(LinuxProcess.of(target.pid()))) {
            tickswap("attach", target.pid()).succeededQuietly();

            assertThatThrownBy(() -> files.file(Path.of("/tmp/work/chunk.jfr")))
                    .hasMessageContaining("/tmp/work is a link");
            assertThat(outside).isEmptyDirectory();
            assertThat(target.finish()).isEqualTo("ready\n");
        }
    }

    @Test
    void aReadOnlyTmpIsNamedAndNothingIsSignalled() throws Exception {
        try (Contained target =
                Contained.start(Kind.CONTAINER, Jdk.current(), temp, "mount -o remount,ro /tmp", "-XX:-UsePerfData")) {
            assertThat(tickswap("attach", target.pid()).err())
                    .contains("writable /tmp")
                    .hasLineCount(1);
            assertThat(target.finish()).isEqualTo("ready\n");
        }
    }

    @Test
    void aCopyCanBeReadByAllAndChangedByNobody() throws Exception {
        TargetFiles.create(temp.resolve("copy"), new ByteArrayInputStream(new byte[] {7}));

        assertThat(temp.resolve("copy")).hasBinaryContent(new byte[] {7});
        assertThat(Files.getPosixFilePermissions(temp.resolve("copy")))
                .isEqualTo(PosixFilePermissions.fromString("r--r--r--"));
    }

    @Test
    void aProgramThatOnlyMapsTheJvmsLibraryIsNotSignalled() throws Exception {
        String library = Jdk.current().home().resolve("lib/server/libjvm.so").toString();
        List<String> shell = List.of("sh", "-c", "trap 'echo signalled' QUIT; echo ready; read line; echo done");
        try (Fork other = Fork.start(shell, Map.of("LD_PRELOAD", library))) {
            other.awaitOutput("ready");
            assertThat(Path.of("/proc/" + other.process().pid() + "/maps"))
                    .content()
                    .contains("libjvm.so");

            assertThat(tickswap("attach", other.process().pid()).err()).contains("is not a JVM");
            other.send("");
            assertThat(other.finish().out()).isEqualTo("ready\ndone\n");
        }
    }

    /** The command runs in a pid namespace too, so that it sees only the JVMs of this test. */
    @Test
    void theListHasJvmsInContainersAndThoseWithoutCounters() throws Exception {
        String script = """
                cd "$TEMP"
                mkfifo first second never
                exec 3<>never
                unshare --mount --pid --fork --mount-proc "$JAVA" -cp "$CLASSES" "$MAIN" boxed <&3 >first &
                "$JAVA" -XX:-UsePerfData -cp "$CLASSES" "$MAIN" plain <&3 >second &
                read ready <first
                read ready <second
                "$JAVA" -XX:-UsePerfData -jar "$JAR" attach --format json
                """;
        Map<String, String> environment = Map.of(
                "TEMP", temp.toString(),
                "JAVA", Jdk.current().tool("java"),
                "CLASSES", System.getProperty("java.class.path"),
                "MAIN", Contained.App.class.getName(),
                "JAR", Jars.ANALYZER.toString());
        try (Fork host =
                Fork.start(List.of("unshare", "--pid", "--fork", "--mount-proc", "sh", "-ec", script), environment)) {
            assertThat(new ObjectMapper()
                            .readTree(host.finish().succeeded().out())
                            .findValuesAsText("command"))
                    .hasSize(2)
                    .contains(Contained.App.class.getName() + " boxed")
                    .anyMatch(command -> command.endsWith(" plain"));
        }
    }

    private static Fork.Result tickswap(Object... arguments) throws Exception {
        return Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, List.of(arguments));
    }
}
