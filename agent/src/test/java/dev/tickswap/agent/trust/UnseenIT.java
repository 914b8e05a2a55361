package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.trust.programs.Basics;
import dev.tickswap.agent.trust.programs.OtherTimers;
import dev.tickswap.agent.trust.programs.ServerTimeouts;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnseenIT {
    private static final String VIRTUAL_THREADS = "virtual threads' sleeps and timed waits";
    private static final Jdk NEWEST = Jdk.all().get(Jdk.all().size() - 1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void aPlainProgramListsNothing(Jdk jdk) throws Exception {
        assertThat(unseen(jdk, "engine=wheel", OtherTimers.Plain.class)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void facilitiesInUseAreListedWithTheirEvidence(Jdk jdk) throws Exception {
        Map<String, String> unseen = unseen(jdk, "engine=wheel", OtherTimers.Unrecorded.class);

        assertThat(unseen.remove("DelayQueue")).contains("\"consumer\"", "OtherTimers.consume");
        assertThat(unseen.remove("Kotlin's coroutine delays")).contains("DelayedResumeTask");
        if (jdk.feature() >= 21) {
            assertThat(unseen.remove(VIRTUAL_THREADS)).containsAnyOf("VirtualThread-unparker", "delayScheduler");
        }
        assertThat(unseen).isEmpty();
    }

    @Test
    void akkaAndPekkoAreListed() throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .agent("engine=wheel")
                .brief()
                .libraries("akka-actor_2.13", "pekko-actor_2.13", "scala-library", "scala-java8-compat_2.13", "config");

        launch.run(OtherTimers.Actors.class).succeeded();

        assertThat(launch.recorded().unseen()).containsOnlyKeys("Akka's scheduler", "Pekko's scheduler");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theTimeoutsOfOkioTomcatAndZooKeeperAreListedOnlyIfUsed(boolean used) throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .agent("engine=wheel")
                .brief()
                .libraries("tomcat-embed-core", "tomcat-annotations-api", "okio-jvm", "kotlin-stdlib")
                .libraries("zookeeper", "zookeeper-jute", "slf4j-api", "slf4j-nop");

        launch.run(ServerTimeouts.class, folder, used).succeeded();

        assertThat(launch.recorded().unseen().keySet())
                .isEqualTo(
                        used
                                ? Set.of("Okio's timeouts", "Tomcat's async timeouts", "ZooKeeper's session timeouts")
                                : Set.of());
    }

    @Test
    void aSourceThatIsOffIsListedWhileItsFacilityIsInUse() throws Exception {
        Map<String, String> unseen = unseen(NEWEST, "sources=quartz", OtherTimers.Plain.class);

        assertThat(unseen.remove("java.util.Timer")).contains("plain-timer", "leaves out timer");
        assertThat(unseen.remove("ScheduledThreadPoolExecutor")).contains("leaves out executor");
        if (NEWEST.feature() >= 25) {
            assertThat(unseen.remove("ForkJoinPool's delayed tasks")).contains("commonPool", "leaves out fork-join");
        }
        assertThat(unseen).isEmpty();
    }

    @Test
    void jfrsOwnTimerIsNoUseOfAFacility() throws Exception {
        assertThat(unseen(Jdk.current(), "sources=quartz", OtherTimers.OnlyJfr.class))
                .isEmpty();
    }

    @Test
    void aProgramThatUsesNoLateSourceLoadsNoneOfTheirClasses() throws Exception {
        Path log = folder.resolve("classes.log");

        new Launch(NEWEST, folder)
                .flags(Jars.agent("strict=true"), "-Xlog:class+load:file=" + log)
                .brief()
                .run(Basics.class)
                .succeededQuietly();

        assertThat(Files.readString(log))
                .contains("source.library.Libraries")
                .doesNotContain(
                        "source.forkjoin", "source.httpclient", "source.spring", "source.wrapper", "agent.unseen");
    }

    private Map<String, String> unseen(Jdk jdk, String options, Class<?> program) throws Exception {
        var launch = new Launch(jdk, folder)
                .agent(options)
                .brief()
                .libraries("kotlinx-coroutines-core-jvm", "kotlin-stdlib");
        launch.run(program).succeededQuietly();
        assertThat(launch.recorded().events("Agent")).isNotEmpty().allMatch(agent -> agent.getLong("lostReports") == 0);
        return launch.recorded().unseen();
    }
}
