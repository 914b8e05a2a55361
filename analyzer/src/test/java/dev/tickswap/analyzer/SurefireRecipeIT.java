package dev.tickswap.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import dev.tickswap.testing.Manual;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's recipe for CI, as printed, on a project whose tests pass although one of them hides a fault. */
@DisabledOnOs(OS.WINDOWS)
class SurefireRecipeIT {
    /** The versions other than JaCoCo's are those of this build, so that Maven has them already. */
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>example</groupId><artifactId>example</artifactId><version>1</version>
              <properties><maven.compiler.release>17</maven.compiler.release></properties>
              <dependencies><dependency>
                <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>%s</version>
              </dependency></dependencies>
              <build><plugins>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
                <plugin>
                  <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.14</version>
                  <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
                </plugin>
              </plugins></build>
            </project>
            """;

    private static final String TEST = """
            import java.util.concurrent.*;

            class NAMETest {
                @org.junit.jupiter.api.Test
                void beats() throws Exception {
                    var pool = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "NAME"));
                    var beats = new Semaphore(0);
                    pool.scheduleAtFixedRate(() -> { beats.release(); BODY }, 0, 10, TimeUnit.MILLISECONDS);
                    beats.acquire();
                    pool.shutdown();
                    pool.awaitTermination(1, TimeUnit.MINUTES);
                }
            }
            """;

    @TempDir
    Path project;

    @Test
    void recordsEveryForkBesideJacocoAndFailsOnAFaultThatTheTestsMiss() throws Exception {
        Files.writeString(
                project.resolve("pom.xml"),
                POM.formatted(Test.class.getPackage().getImplementationVersion()));
        Path tests = Files.createDirectories(project.resolve("src/test/java"));
        Map<String, String> bodies = Map.of("Healthy", "", "Dying", "throw new IllegalStateException();");
        for (var test : bodies.entrySet()) {
            Files.writeString(
                    tests.resolve(test.getKey() + "Test.java"),
                    TEST.replace("NAME", test.getKey()).replace("BODY", test.getValue()));
        }
        Fork.Result gated = shell(Manual.block("ci.md", "sh"));
        assertThat(gated.out()).contains("Tests run: 2, Failures: 0, Errors: 0");
        assertThat(gated.status()).as(gated.err()).isEqualTo(1);
        assertThat(gated.err()).contains("periodic-task-died");
        assertThat(project.resolve("target/timers.html")).isNotEmptyFile();
        assertThat(project.resolve("target/jacoco.exec"))
                .content(StandardCharsets.ISO_8859_1)
                .contains("HealthyTest", "DyingTest");

        JsonNode healthy = new ObjectMapper()
                .readTree(shell("tickswap report target/timers --format json --scheduler Healthy"
                                + " --fail-if finding=periodic-task-died")
                        .succeeded()
                        .out());
        assertThat(healthy.at("/totals/fired").asLong()).isPositive();
        assertThat(project.resolve("target/timers").toFile().listFiles())
                .hasSize(2)
                .allMatch(file -> file.length() > 0);
    }

    private Fork.Result shell(String script) throws Exception {
        Map<String, String> environment = Map.of(
                "PATH", Jars.ROOT.resolve("analyzer/src/main/dist/bin") + ":" + System.getenv("PATH"),
                "JAVA_HOME", Jdk.current().home().toString(),
                "MAVEN_OPTS", "-XX:TieredStopAtLevel=1",
                "TICKSWAP_JAR", Jars.ANALYZER.toString(),
                "AGENT", Jars.AGENT.toString());
        try (Fork fork = Fork.start(List.of("sh", "-ec", "cd \"$0\"\n" + script, project.toString()), environment)) {
            return fork.finish();
        }
    }
}
