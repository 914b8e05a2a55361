package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpIT {
    @Test
    void aDumpByJcmdEndsWithTheAgentsSummaryAndLogsNothing(@TempDir Path folder) throws Exception {
        Path dump = folder.resolve("dump.jfr");
        try (Fork target = Target.start(Jdk.current(), Jars.agent("record=" + folder.resolve("run.jfr")))) {
            Target.jcmd(target, "JFR.dump name=tickswap filename=" + dump);
            Target.jcmd(target, "JFR.dump filename=" + folder.resolve("all.jfr"));
            target.send("exit");

            assertThat(target.finish().succeeded().out()).doesNotContain("period hook");
        }
        assertThat(RecordingFile.readAllEvents(dump))
                .filteredOn(event -> event.getEventType().getName().equals("tickswap.Agent"))
                .as("one at each end of the chunk")
                .hasSizeGreaterThanOrEqualTo(2);
    }
}
