package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Basics;
import dev.tickswap.agent.trust.programs.Transcript;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;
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

    @Test
    void everyEventAndFieldIsLabelledAndInTheManual() throws Exception {
        new Launch(Jdk.current(), folder)
                .brief()
                .agent("engine=wheel")
                .run(Basics.class)
                .succeededQuietly();
        String manual = Files.readString(Jars.ROOT.resolve("docs/events.md"));
        try (var file = new RecordingFile(folder.resolve("run.jfr"))) {
            var types = file.readEventTypes().stream()
                    .filter(type -> type.getName().startsWith("tickswap."))
                    .toList();
            assertThat(types).extracting(EventType::getName).contains("tickswap.TimerFire", "tickswap.EngineChanged");
            for (var type : types) {
                assertThat(type.getCategoryNames()).containsExactly("tickswap");
                assertThat(type.getDescription()).isNotBlank();
                assertThat(manual).contains("`" + type.getName() + "`");
                // The first four are JFR's own.
                for (ValueDescriptor field :
                        type.getFields().subList(4, type.getFields().size())) {
                    assertThat(field.getLabel()).isNotBlank();
                    assertThat(manual).contains("`" + field.getName() + "`");
                }
            }
        }
    }
}
