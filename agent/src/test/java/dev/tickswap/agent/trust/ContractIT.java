package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Transcript;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContractIT {
    @TempDir
    Path folder;

    @Test
    void everyEngineAnswersASeriesOfCallsAsTheStockJdkDoes() throws Exception {
        String stock = new Launch(Jdk.current(), folder)
                .brief()
                .run(Transcript.class)
                .succeededQuietly()
                .out();
        assertThat(stock).contains("ran ", "InterruptedException");
        for (String engine : Variant.ENGINES) {
            var launch = new Launch(Jdk.current(), folder).brief().agent("engine=" + engine);
            assertThat(launch.run(Transcript.class).succeededQuietly().out())
                    .as(engine)
                    .isEqualTo(stock);
            assertThat(launch.recorded().schedulers())
                    .hasSize(2)
                    .allMatch(stats -> stats.getString("engine").equals(engine));
        }
    }
}
