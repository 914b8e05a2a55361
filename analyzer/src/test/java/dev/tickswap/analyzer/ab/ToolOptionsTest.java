package dev.tickswap.analyzer.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolOptionsTest {
    @Test
    void agentIsCopiedOnlyIfJavaagentWouldCutItsPathShort(@TempDir Path temp) throws IOException {
        Path plain = Files.writeString(temp.resolve("a b,c.jar"), "plain");
        Path awkward = Files.writeString(temp.resolve("jdk=17.jar"), "awkward");

        assertThat(ToolOptions.loadable(plain)).isEqualTo(plain);
        assertThat(ToolOptions.loadable(awkward))
                .hasContent("awkward")
                .asString()
                .doesNotContain("=");
    }
}
