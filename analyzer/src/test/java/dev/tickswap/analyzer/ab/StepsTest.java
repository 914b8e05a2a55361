package dev.tickswap.analyzer.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepsTest {
    private static final ArmOptions ARM =
            ArmOptions.parse(List.of("engine=jdk", "engine=wheel")).get(0);

    private final List<String> lines = new ArrayList<>();
    private long now;
    private final Steps steps = new Steps(lines::add, () -> now);

    @Test
    void timeLeftFollowsThePaceSoFar() {
        pass(10);
        steps.ended(ARM, 30, "done");

        assertThat(lines).containsExactly("[1/30, 5 min left] engine=jdk: done");
    }

    @Test
    void preparationIsNotTakenForThePace() {
        pass(9);
        steps.prepared();
        pass(1);
        steps.ended(ARM, 30, "done");

        assertThat(lines).containsExactly("[1/30] engine=jdk: done");
    }

    private void pass(int seconds) {
        now += Duration.ofSeconds(seconds).toNanos();
    }
}
