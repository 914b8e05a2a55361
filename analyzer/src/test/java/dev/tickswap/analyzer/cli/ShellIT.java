package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every command owes a shell: its streams, its locale and its width. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs /dev/full")
class ShellIT {
    @TempDir
    Path temp;

    @BeforeEach
    void copyARecording() throws Exception {
        try (InputStream recording = ShellIT.class.getResourceAsStream("format-1.jfr.gz")) {
            Files.copy(recording, temp.resolve("run.jfr.gz"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report run.jfr.gz > /dev/full",
                "--help > /dev/full",
                "export --schema > /dev/full",
                "compare run.jfr.gz run.jfr.gz -o /dev/full"
            })
    void aFullDiskIsStatusThree(String line) throws Exception {
        Fork.Result result = sh("tickswap " + line);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("cannot write", "No space left");
    }

    @Test
    void aReaderThatHasLeftIsNoError() throws Exception {
        // The named pipe holds the command back until the reader has closed its end.
        Fork.Result result =
                sh("mkfifo go; { read x < go; tickswap --help; echo \"status $?\" >&2; } | { exec <&-; echo > go; }");

        assertThat(result.err()).isEqualTo("status 0\n");
    }

    @Test
    void aDashIsStdoutAndHtmIsAPage() throws Exception {
        Fork.Result result = sh(
                "tickswap report run.jfr.gz --format json -o - && tickswap export run.jfr.gz -o - && tickswap report run.jfr.gz -o page.HTM");

        assertThat(result.succeeded().out()).contains("\"schemaVersion\"", ",task,");
        assertThat(temp.resolve("-")).doesNotExist();
        assertThat(temp.resolve("page.HTM")).content().containsIgnoringCase("<!doctype html>");
    }

    @Test
    void aNameThatTheLocaleCannotSpellGetsAHint() throws Exception {
        Fork.Result result = sh("tickswap report \"$(printf 'caf\\303\\251.jfr')\"");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("LC_ALL=C.UTF-8").doesNotContain("Exception");
    }

    @Test
    void aComparisonFitsANarrowTerminal() throws Exception {
        String names = "the-baseline-with-a-long-name a-candidate-with-a-longer-name another-candidate";
        Fork.Result result = sh("for name in " + names
                + "; do cp run.jfr.gz $name; done; export COLUMNS=60; tickswap compare " + names);

        assertThat(result.succeeded().out()).contains(names.split(" ")).contains("too-few-runs");
        assertThat(result.out().lines()).allMatch(line -> line.length() <= 60);
    }

    private Fork.Result sh(String script) throws Exception {
        String setUp = "cd \"$TEMP\"; tickswap() { \"$JAVA\" -XX:TieredStopAtLevel=1 -jar \"$JAR\" \"$@\"; }; ";
        Map<String, String> environment = Map.of(
                "TEMP",
                temp.toString(),
                "JAVA",
                Jdk.current().tool("java"),
                "JAR",
                Jars.ANALYZER.toString(),
                "LC_ALL",
                "C");
        try (Fork fork = Fork.start(List.of("sh", "-c", setUp + script), environment)) {
            return fork.finish();
        }
    }
}
