package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Corners;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CornersIT {
    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void unusualButLegalUsesWorkOnEveryEngine(Jdk jdk, @TempDir Path folder) throws Exception {
        List<Variant> variants = Variant.eachEngine("wall");
        var launch = new Launch(jdk, folder)
                .agent(Variant.config(variants, folder))
                .brief()
                .libraries("byte-buddy");

        launch.run(Corners.class, variants.toArray()).succeededQuietly();

        Recorded recorded = launch.recorded();
        for (Variant variant : variants) {
            for (String use : List.of("never", "clones", "cancel-race", "schedule-race")) {
                assertThat(recorded.scheduler(variant + "-" + use).getString("engine"))
                        .isEqualTo(variant.engine());
            }
            RecordedEvent raced = recorded.scheduler(variant + "-cancel-race");
            assertThat(raced.getLong("cancelled")).as("%s", raced).isEqualTo(Corners.RACES);

            RecordedEvent opaque = recorded.scheduler(variant + "-opaque");
            assertThat(opaque.getLong("cancelled"))
                    .as("a cancel that only the decorator's own methods could tell of")
                    .isZero();
            assertThat(opaque.getLong("fired")).isEqualTo(2);
        }
    }
}
