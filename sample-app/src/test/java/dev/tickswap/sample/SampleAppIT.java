package dev.tickswap.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Faketime;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleAppIT {
    @TempDir
    Path folder;

    @Test
    void jarExitsAlthoughATaskIsStuck() throws Exception {
        Fork.Result result = Fork.java(Jdk.current(), "-jar", Jars.SAMPLE_APP, "stuck-task", "--duration", "10ms");

        assertThat(result.succeededQuietly().out()).startsWith("stuck-task on executor: ok");
    }

    @Test
    void clockStepMovesTheWallClockUnderLibfaketime() throws Exception {
        assertThat(clockStep(Faketime.environment(folder)).succeededQuietly().out())
                .contains("22 timers around a step of 60 s");
    }

    @Test
    void clockStepSaysSoWhenTheClockDidNotMove() throws Exception {
        Fork.Result result = clockStep(
                Map.of("FAKETIME_TIMESTAMP_FILE", folder.resolve("offset").toString()));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("did not step", "LD_PRELOAD");
    }

    @Test
    void clockStepLeavesSomeoneElsesFileAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("faketimerc"), "-15d");

        Fork.Result result = clockStep(Map.of("FAKETIME_TIMESTAMP_FILE", file.toString()));

        assertThat(result.status()).isEqualTo(2);
        assertThat(file).hasContent("-15d");
    }

    private static Fork.Result clockStep(Map<String, String> environment) throws Exception {
        List<String> command = List.of(
                Jdk.current().tool("java"), "-jar", Jars.SAMPLE_APP.toString(), "clock-step", "--duration", "200ms");
        try (Fork fork = Fork.start(command, environment)) {
            return fork.finish();
        }
    }
}
