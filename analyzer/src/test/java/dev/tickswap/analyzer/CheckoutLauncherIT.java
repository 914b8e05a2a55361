package dev.tickswap.analyzer;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** When {@code ./tickswap} builds. A script stands in for Maven, and copies the jar that this build made. */
@DisabledOnOs(OS.WINDOWS)
class CheckoutLauncherIT {
    private static final String BUILDS = """
            mkdir -p agent/target sample-app/target analyzer/target
            touch agent/target/tickswap-agent.jar sample-app/target/tickswap-sample-app.jar
            cp "$BUILT_JAR" analyzer/target/tickswap.jar
            touch analyzer/target/tickswap-dist.zip
            echo BUILD SUCCESS
            """;

    @TempDir
    Path folder;

    private Path checkout;

    @BeforeEach
    void checkOut() throws IOException {
        checkout = folder.resolve("my checkout");
        for (String file : List.of("tickswap", "pom.xml", "analyzer/src/main/dist/bin/tickswap")) {
            Files.createDirectories(checkout.resolve(file).getParent());
            Files.copy(Jars.ROOT.resolve(file), checkout.resolve(file), COPY_ATTRIBUTES);
        }
        for (String module : List.of("core", "agent", "sample-app", "analyzer")) {
            Files.createDirectories(checkout.resolve(module + "/src/main"));
            Files.createFile(checkout.resolve(module + "/pom.xml"));
        }
    }

    @Test
    void buildsOnlyWhenAJarIsMissingOrStale() throws Exception {
        assertThat(builds()).as("a fresh clone").isTrue();
        assertThat(builds()).as("nothing changed").isFalse();

        Path source = checkout.resolve("agent/src/main/Changed.java");
        ageEverything();
        Files.createFile(source);
        assertThat(builds()).as("a new source").isTrue();

        ageEverything();
        Files.delete(source);
        assertThat(builds()).as("a deleted source").isTrue();

        Files.delete(checkout.resolve("agent/target/tickswap-agent.jar"));
        assertThat(builds()).as("a missing jar").isTrue();
    }

    @Test
    void failedBuildShowsItsLogAndRunsNoOldJar() throws Exception {
        builds();
        ageEverything();
        Files.writeString(checkout.resolve("pom.xml"), "broken");

        Fork.Result result = launch("echo cannot parse; exit 1");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("cannot parse", "the build failed");
    }

    private boolean builds() throws Exception {
        Fork.Result result = launch(BUILDS).succeeded();
        assertThat(result.out()).startsWith("tickswap ").hasLineCount(1);
        return result.err().contains("building");
    }

    private void ageEverything() throws IOException {
        try (Stream<Path> files = Files.walk(checkout)) {
            for (Path file : files.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            }
        }
    }

    private Fork.Result launch(String maven) throws Exception {
        assertThat(Files.writeString(folder.resolve("mvn"), "#!/bin/sh\n" + maven)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        Map<String, String> environment = Map.of(
                "PATH", folder + ":" + System.getenv("PATH"),
                "JAVA_HOME", Jdk.current().home().toString(),
                "BUILT_JAR", Jars.ANALYZER.toString());
        try (Fork fork = Fork.start(List.of(checkout.resolve("tickswap").toString(), "--version"), environment)) {
            return fork.finish();
        }
    }
}
