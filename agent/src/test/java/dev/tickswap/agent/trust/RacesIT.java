package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Races;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RacesIT {
    @Test
    void wakingCancellingShutdownAndMigrationHaveNoRace() throws Exception {
        // The agent's classes must come from the shipped jar.
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.endsWith(File.separator + "classes"))
                .collect(Collectors.joining(File.pathSeparator));

        Fork.Result result = Fork.java(
                Jdk.current(),
                List.of(Jars.agent("strict=true"), "--add-opens=java.base/java.util=ALL-UNNAMED", "-cp", classPath),
                Races.class.getName(),
                Integer.getInteger("races.mixes", 20),
                Integer.getInteger("races.runs", 50));

        assertThat(result.succeeded().out().lines().filter(line -> line.endsWith(" passed")))
                .hasSize(6);
    }
}
