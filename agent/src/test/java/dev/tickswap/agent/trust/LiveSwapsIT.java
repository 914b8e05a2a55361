package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.LiveSwaps;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LiveSwapsIT {
    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void attachingPausesTheJvmRarelyAndSwapsHoldWithoutStackTraces(Jdk jdk, @TempDir Path folder) throws Exception {
        Path pauses = folder.resolve("pauses.log");

        new Launch(jdk, folder)
                .brief()
                .flags("-XX:-StackTraceInThrowable", "-Xlog:safepoint,handshake:file=" + pauses)
                .flags("-Djdk.attach.allowAttachSelf=true", "-XX:+EnableDynamicAgentLoading")
                .run(LiveSwaps.class, Jars.AGENT, "verbose=true")
                .succeeded();

        assertThat(Files.readAllLines(pauses))
                .filteredOn(line -> line.contains("ThreadDump") || line.contains("GetStackTrace"))
                .hasSizeBetween(1, LiveSwaps.SCHEDULERS / 10);
    }
}
