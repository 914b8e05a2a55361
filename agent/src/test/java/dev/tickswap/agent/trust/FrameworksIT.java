package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.EarlySpringApp;
import dev.tickswap.agent.trust.programs.FrameworkApp;
import dev.tickswap.agent.trust.programs.StoppedJobs;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The application's tasks inside frameworks: what they are called, and how they fail or stop. */
class FrameworksIT {
    @TempDir
    Path folder;

    @Test
    void timersAreNamedAfterTheirHandlersAndSeenToFailOrStop() throws Exception {
        var launch = launch().agent("engine=wheel")
                .libraries(
                        "reactor-core",
                        "reactive-streams",
                        "rxjava",
                        "hazelcast",
                        "mutiny",
                        "smallrye-common-annotation")
                .libraries(
                        "pekko-actor_2.13",
                        "scala-library",
                        "vertx-core",
                        "vertx-core-logging",
                        "jackson-core",
                        "netty-common",
                        "netty-buffer",
                        "netty-transport")
                .libraries(
                        "netty-resolver",
                        "netty-resolver-dns",
                        "netty-handler",
                        "netty-codec-base",
                        "netty-codec-http",
                        "netty-codec-dns");

        launch.run(FrameworkApp.class).succeeded();

        Recorded recorded = launch.recorded();
        assertThat(lines(recorded, "TimerFire", "task"))
                .contains(
                        "FrameworkApp.heartbeat",
                        "FrameworkApp.isQuick",
                        "FrameworkApp.inPekko",
                        "FrameworkApp.inMutiny (via IntervalMulti)",
                        "FrameworkApp.drops (via FluxInterval)",
                        "FrameworkApp.retries (via FluxInterval)",
                        "FrameworkApp.ends (via FluxInterval)",
                        "FrameworkApp.rxRetries (via FlowableInterval)")
                .anyMatch(task -> task.matches("FrameworkApp.reactor:\\d+ \\(via FluxInterval\\)"))
                .noneMatch(task -> task.contains("onError"));
        assertThat(lines(recorded, "TaskFailed", "task", "exception", "periodic"))
                .containsExactlyInAnyOrder(
                        "FrameworkApp.flush java.lang.IllegalStateException false",
                        "FrameworkApp.overflows (via FluxInterval) reactor.core.Exceptions$OverflowException true",
                        "FrameworkApp.failsElsewhere (via FluxInterval) java.lang.ArithmeticException true",
                        "FrameworkApp.rxThrows (via ObservableInterval) java.lang.IllegalArgumentException true");
        assertThat(lines(recorded, "TimerStopped", "task", "reason", "over"))
                .containsExactlyInAnyOrder(
                        "FrameworkApp.hangs skipped false",
                        "FrameworkApp.staysLocked skipped false",
                        "FrameworkApp.recovers skipped false",
                        "FrameworkApp.recovers skipped true");
        assertThat(recorded.unseen()).isEmpty();
    }

    @Test
    void anAttachFindsWhatIsStuckOrInErrorAlready() throws Exception {
        var launch = launch().libraries("quartz");

        launch.runAttaching(StoppedJobs.class, "engine=jdk").succeeded();

        Recorded recorded = launch.recorded();
        assertThat(recorded.scheduler("wrapped").getString("runningTask")).endsWith("StoppedJobs.hang");
        assertThat(recorded.scheduler("DefaultQuartzScheduler").getString("runningTask"))
                .endsWith("$Hangs");
        assertThat(recorded.scheduler("DefaultQuartzScheduler").getInt("depth")).isEqualTo(5);
        assertThat(lines(recorded, "TimerStopped", "task", "reason", "rootCause", "over"))
                .filteredOn(line -> !line.startsWith("StoppedJobs$Returns running"))
                .containsExactlyInAnyOrder(
                        "StoppedJobs$Hangs running null false",
                        "StoppedJobs$BrokenBefore error null false",
                        "StoppedJobs$BrokenOnce error java.lang.IllegalStateException false",
                        "StoppedJobs$BrokenOnce error java.lang.IllegalStateException true");
        // The earlier run of Returns has ended, though in code that is older than the agent.
        assertThat(recorded.events("SchedulerStats", recorded.scheduler("DefaultQuartzScheduler")))
                .extracting(stats -> stats.getInt("running"))
                .contains(2, 1);
    }

    @Test
    void aMethodThatSpringHandsOffBareIsTimedAndAnyOtherJobIsUnseen() throws Exception {
        var launch = launch().agent("engine=wheel")
                .oldLibraries("spring-context-6.1.0", "spring-core-6.1.0")
                .libraries("spring-beans", "commons-logging", "micrometer-observation", "micrometer-commons");

        launch.run(EarlySpringApp.class).succeeded();

        Recorded recorded = launch.recorded();
        assertThat(recorded.events("TimerFire"))
                .filteredOn(fire -> fire.getString("task").endsWith(".export"))
                .singleElement()
                .matches(fire -> fire.getDuration().compareTo(Duration.ofMillis(EarlySpringApp.RUN_MILLIS)) >= 0);
        assertThat(lines(recorded, "TaskFailed", "task", "exception"))
                .containsExactly("EarlySpringApp.export java.lang.IllegalStateException");
        assertThat(recorded.unseen().values()).singleElement().asString().contains("EarlySpringApp.lambda$main");
    }

    private Launch launch() {
        return new Launch(Jdk.current(), folder).brief().libraries("slf4j-api", "slf4j-nop");
    }

    /** The different events of a type, each as some of its fields. */
    private static List<String> lines(Recorded recorded, String type, String... fields) {
        return recorded.events(type).stream()
                .map(event -> line(event, fields))
                .distinct()
                .toList();
    }

    private static String line(RecordedEvent event, String... fields) {
        return Arrays.stream(fields)
                .map(field -> String.valueOf(event.<Object>getValue(field)).replace(Launch.PROGRAMS, ""))
                .collect(Collectors.joining(" "));
    }
}
