package dev.tickswap.analyzer.ab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.analyzer.UnusableInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "runs false")
class ExperimentTest {
    @Test
    void eachRoundRunsEveryArmOnceInAnOrderOfItsOwn(@TempDir Path temp) {
        List<ArmOptions> arms = ArmOptions.parse(ArmOptions.DEFAULTS);
        var order = new ArrayList<String>();
        var experiment = new Experiment(
                Workload.of(List.of("false")),
                arms,
                6,
                Path.of("unused.jar"),
                OutputFolder.claim(temp, arms, List.of()),
                new Random(1),
                line -> order.add(line.replaceAll(".*] (.*?):.*", "$1")));

        var orders = new HashSet<List<String>>();
        for (int round : List.of(1, 2, 3, 4, 5, 6)) {
            order.clear();
            assertThatThrownBy(() -> experiment.runRound(round))
                    .isInstanceOf(UnusableInputException.class)
                    .hasMessageContaining("exited with status 1");
            assertThat(order).containsExactlyInAnyOrderElementsOf(ArmOptions.DEFAULTS);
            orders.add(List.copyOf(order));
        }
        assertThat(orders).hasSizeGreaterThan(2);
    }
}
