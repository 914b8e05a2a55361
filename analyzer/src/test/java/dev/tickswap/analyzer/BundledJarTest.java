package dev.tickswap.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundledJarTest {
    @TempDir
    Path root;

    @Test
    void findsAJarBesideTheAnalyzerInADistribution() throws IOException {
        Path agent = touch("my tools/lib/tickswap-agent.jar");

        assertThat(BundledJar.AGENT.findFrom(root.resolve("my tools/lib/tickswap.jar")))
                .isEqualTo(agent);
    }

    @Test
    void findsAJarInItsModuleInACheckout() throws IOException {
        Path sample = touch("sample-app/target/tickswap-sample-app.jar");

        assertThat(BundledJar.SAMPLE_APP.findFrom(root.resolve("analyzer/target/tickswap.jar")))
                .isEqualTo(sample);
    }

    @Test
    void aMissingJarIsNamedWithWhereItWasSought() {
        assertThatThrownBy(() -> BundledJar.AGENT.findFrom(root.resolve("a/lib/tickswap.jar")))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll(
                        "tickswap-agent.jar", root.resolve("a/lib").toString());
    }

    private Path touch(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.createFile(file);
    }
}
