package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A {@code JAVA_TOOL_OPTIONS} for a whole fleet also reaches its oldest JVMs. */
class OldJavaIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void compileForJava8() throws Exception {
        Path source = Files.writeString(
                folder.resolve("Old.java"),
                "class Old { public static void main(String[] a) { System.out.print(\"ran\"); } }");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "--release", "8", "-Xlint:-options", source.toString()))
                .isZero();
        Files.writeString(folder.resolve("strict.properties"), "engine=heap\r\nstrict = TRUE\r\n");
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("dev.tickswap.testing.Jdk#tooOld")
    void theApplicationRunsAfterOneLineUnlessStrict(Jdk jdk) throws Exception {
        String config = "config=" + folder.resolve("strict.properties");
        String cause = "tickswap: the agent needs Java 17 or later, and this is Java " + jdk.feature();

        for (String options : List.of("record=" + folder.resolve("strict.jfr"), config + ",strict=false")) {
            Fork.Result result = run(jdk, options).succeeded();
            assertThat(result.out()).isEqualTo("ran");
            assertThat(result.err().lines().skip(1)).containsExactly(cause + "; the application runs without it");
        }
        for (String options : List.of("strict", "engine=heap,strict=true", config)) {
            Fork.Result result = run(jdk, options);
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.out()).isEmpty();
            assertThat(result.err().lines().skip(1)).containsExactly(cause + "; stopping, as strict is set");
        }
    }

    private static Fork.Result run(Jdk jdk, String options) throws Exception {
        List<String> command = List.of(jdk.tool("java"), "-cp", folder.toString(), "Old");
        try (Fork fork = Fork.start(command, Map.of("JAVA_TOOL_OPTIONS", Jars.agent(options)))) {
            return fork.finish();
        }
    }
}
