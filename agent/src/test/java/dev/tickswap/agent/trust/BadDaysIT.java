package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.BadDays;
import dev.tickswap.agent.trust.programs.TouchyWrappers;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The faults of {@link FaultInjectionIT}, as a JVM really has them: they last, and strike code that has never run. */
class BadDaysIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void timersThatComeDueOnAFullHeapAllRun(Jdk jdk) throws Exception {
        new Launch(jdk, folder)
                .flags("-Xmx32m", "-XX:+UseSerialGC", Jars.agent("strict=true"))
                .run(BadDays.class, "heap", "engine=wheel", "engine=heap", "engine=hashed-wheel")
                .succeededQuietly();
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void aStackOverflowInACallLosesNoOtherTimer(Jdk jdk) throws Exception {
        new Launch(jdk, folder)
                .brief()
                .flags(Jars.agent("strict=true"))
                .run(BadDays.class, "stack", "engine=wheel", "engine=heap,cancel=remove", "engine=tree")
                .succeeded();
    }

    @Test
    void noMethodOfAWrapperIsCalledThatTheJdkDoesNotCall() throws Exception {
        List<String> stock = calls(new Launch(Jdk.current(), folder));

        for (String options : List.of("engine=jdk", "engine=wheel", "decorated=all,cancel=remove")) {
            assertThat(calls(new Launch(Jdk.current(), folder).agent(options)))
                    .as(options)
                    .contains("run")
                    .isSubsetOf(stock);
        }
    }

    private static List<String> calls(Launch launch) throws Exception {
        return launch.brief()
                .run(TouchyWrappers.class)
                .succeededQuietly()
                .out()
                .lines()
                .toList();
    }
}
