package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.ClockSteps;
import dev.tickswap.testing.Faketime;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClockStepIT {
    private static final String WALL =
            "ahead: asleep, then [probe=1, date=1, delay=1, rate=6]; " + "back: [marker=1], heartbeat stalls";
    private static final String MONOTONIC =
            "ahead: awake, then [probe=1, date=1]; " + "back: [marker=1, delay=1], heartbeat goes on";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void theStockJdkFollowsTheWallClock(Jdk jdk) throws Exception {
        assertThat(step(new Launch(jdk, folder), List.of("stock_wall"))).containsExactly(WALL);
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void wallDoesTheSameAndMonotonicKeepsDelays(Jdk jdk) throws Exception {
        var variants = new ArrayList<>(Variant.eachEngine("wall"));
        variants.addAll(Variant.eachEngine("monotonic"));
        var launch = new Launch(jdk, folder).agent(Variant.config(variants, folder));

        List<String> outcomes = step(launch, variants);

        Recorded recorded = launch.recorded();
        for (Variant variant : variants) {
            assertThat(outcomes.get(variants.indexOf(variant)))
                    .as("%s", variant)
                    .isEqualTo(variant.clock().equals("wall") ? WALL : MONOTONIC);
            assertStep(recorded, variant, "ahead", Duration.ofHours(1));
            assertStep(recorded, variant, "back", Duration.ofHours(-1));
        }
    }

    private List<String> step(Launch launch, List<?> variants) throws Exception {
        return launch.brief()
                .environment(Faketime.environment(folder))
                .libraries("byte-buddy")
                .run(ClockSteps.class, variants.toArray())
                .succeededQuietly()
                .out()
                .lines()
                .toList();
    }

    private static void assertStep(Recorded recorded, Variant variant, String use, Duration step) {
        RecordedEvent timer = recorded.scheduler(variant + "-" + use);
        assertThat(timer.getString("engine")).isEqualTo(variant.timerEngine());
        assertThat(recorded.events("ClockStep", timer))
                .singleElement()
                .satisfies(event -> assertThat(event.getDuration("step")).isCloseTo(step, Duration.ofSeconds(1)));
    }
}
