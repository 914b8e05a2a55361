package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tickswap.agent.trust.programs.CatchingWrappers;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrappersIT {
    @Test
    void aThrowThatAWrapperSwallowsIsBlamedOnTheTaskInside(@TempDir Path folder) throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .agent("engine=wheel")
                .brief()
                .libraries("reactor-core", "reactive-streams", "slf4j-api", "slf4j-nop");

        launch.run(CatchingWrappers.class).succeededQuietly();

        String program = CatchingWrappers.class.getName();
        assertThat(launch.recorded().events("FailureTotal"))
                .isNotEmpty()
                .allMatch(event -> event.getBoolean("handled"));
        assertThat(launch.recorded().events("TaskFailed"))
                .allMatch(event -> event.getBoolean("handled") && !event.getBoolean("periodic"))
                .extracting(event -> event.getString("task"), event -> event.getString("exception"))
                .containsOnly(
                        tuple(program + ".inClass", "java.lang.IllegalStateException"),
                        tuple(program + ".inLambda", "java.lang.IllegalArgumentException"),
                        tuple(program + "$InReactor", "java.lang.UnsupportedOperationException"));
    }
}
