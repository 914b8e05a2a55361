package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.NonBlocking;
import dev.tickswap.agent.trust.programs.Reweaving;
import dev.tickswap.agent.trust.programs.Traced;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OtherAgentsIT {
    @TempDir
    Path folder;

    static Stream<Arguments> jdksAndOrders() {
        return Jdk.all().stream().flatMap(jdk -> Stream.of(Arguments.of(jdk, true), Arguments.of(jdk, false)));
    }

    @ParameterizedTest(name = "{0}, tickswap first: {1}")
    @MethodSource("jdksAndOrders")
    void openTelemetryStillCarriesItsContext(Jdk jdk, boolean first) throws Exception {
        var launch = new Launch(jdk, folder).brief();
        (first
                        ? launch.agent("engine=wheel").openTelemetry()
                        : launch.openTelemetry().agent("engine=wheel"))
                .libraries("opentelemetry-api", "opentelemetry-context", "opentelemetry-common");

        Fork.Result result = launch.run(Traced.class).succeeded();

        // The JVM itself warns of that agent's boot class path and its use of Unsafe.
        assertThat(result.err()).doesNotContain("tickswap", "Exception");
        Recorded recorded = launch.recorded();
        recorded.showsBasicsOn("wheel");
        assertThat(recorded.tasks("TimerFire", recorded.scheduler("traced", "wheel", "Traced.main")))
                .containsExactly("Traced$SpanReader", "Traced.spanId");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void blockHoundFindsNothingToBlame(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .agent("engine=wheel,wake=spin,cancel=remove,tick=100us,slots=4/4/64")
                .brief()
                .flags("-XX:+AllowRedefinitionToAddDeleteMethods", "-XX:+EnableDynamicAgentLoading")
                .flags("-Djdk.attach.allowAttachSelf=true")
                .libraries("blockhound", "reactor-core", "reactive-streams");

        Fork.Result result = launch.run(NonBlocking.class).succeeded();

        assertThat(result.err()).doesNotContain("tickswap", "Exception");
        Recorded recorded = launch.recorded();
        assertThat(recorded.scheduler("hounded").getString("engine")).isEqualTo("wheel");
        assertThat(recorded.scheduler("hounded").getLong("cascades")).isPositive();
        recorded.scheduler("made-there", "wheel", "NonBlocking.useSchedulers");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void theApplicationsOwnByteBuddyCanAdviseTheSameMethods(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .agent("engine=wheel")
                .brief()
                .flags("-javaagent:" + Launch.jar("byte-buddy-agent"))
                .libraries("byte-buddy");

        launch.run(Reweaving.class).succeededQuietly();

        launch.recorded().showsBasicsOn("wheel");
    }
}
