package dev.tickswap.agent.trust;

import dev.tickswap.agent.trust.programs.Bursts;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BurstsIT {
    @Test
    void theMemoryOfATaskGoesWithTheTask(@TempDir Path folder) throws Exception {
        new Launch(Jdk.all().get(Jdk.all().size() - 1), folder)
                .brief()
                .flags("-XX:MarkSweepAlwaysCompactCount=1", "-XX:-UseTLAB")
                .flags("-Djdk.attach.allowAttachSelf=true", "-XX:+EnableDynamicAgentLoading")
                .libraries("netty-common")
                .run(Bursts.class, Jars.AGENT, "engine=wheel,decorated=all")
                .succeeded();
    }
}
