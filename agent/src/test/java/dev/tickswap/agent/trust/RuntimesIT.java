package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickswap.agent.trust.programs.Basics;
import dev.tickswap.agent.trust.programs.Guarded;
import dev.tickswap.agent.trust.programs.Prying;
import dev.tickswap.agent.trust.programs.Recordings;
import dev.tickswap.agent.trust.programs.VirtualThreads;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RuntimesIT {
    private static final String GRANTS_FOR_BASICS = """
            grant {
                permission java.lang.RuntimePermission "setDefaultUncaughtExceptionHandler";
                permission java.lang.RuntimePermission "getStackTrace";
                permission java.lang.RuntimePermission "modifyThread";
                permission java.lang.RuntimePermission "modifyThreadGroup";
            };
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void aRenamedJarWorksAndGivesTheApplicationNoAccess(Jdk jdk) throws Exception {
        Path jar = Files.copy(
                Jars.AGENT, Files.createDirectory(folder.resolve("my libs #1")).resolve("timers+2.jar"));
        var launch =
                new Launch(jdk, folder).brief().flags("-javaagent:" + jar + "=record=" + folder.resolve("run.jfr"));

        launch.run(Prying.class).succeededQuietly();

        launch.recorded().showsBasicsOn("wheel");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void anApplicationOnTheModulePathIsSwappedAndRecorded(Jdk jdk) throws Exception {
        String packagePath = Launch.PROGRAMS.replace('.', '/');
        Path module = folder.resolve("shop");
        Path classes = Files.createDirectories(module.resolve(packagePath));
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(Launch.TEST_CLASSES.resolve(packagePath), "{Basics,Checks}*.class")) {
            for (Path file : files) {
                Files.copy(file, classes.resolve(file.getFileName()));
            }
        }
        Path descriptor = Files.writeString(folder.resolve("module-info.java"), "module shop {}");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "--release", "17", "-d", module.toString(), descriptor.toString()))
                .isZero();
        var launch = new Launch(jdk, folder).agent("engine=heap").brief();

        launch.flags("-p", module.toString(), "-m", "shop/" + Basics.class.getName())
                .run()
                .succeededQuietly();

        launch.recorded().showsBasicsOn("heap");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void theSwapNeedsNoJfr(Jdk jdk) throws Exception {
        Fork.Result result = new Launch(jdk, folder)
                .brief()
                .flags("--limit-modules=java.base,java.instrument", Jars.agent("verbose=true,strict=true"))
                .run(Basics.class)
                .succeeded();

        assertThat(result.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("tickswap: executor .*Basics.pool:\\d+ uses wheel"),
                        line -> assertThat(line).matches("tickswap: timer .*Basics.timer:\\d+ uses wheel"));
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void aSecurityManagerNeedsToTrustOnlyTheAgent(Jdk jdk) throws Exception {
        assumeTrue(jdk.feature() < 24, "this JDK has no security manager");
        String grant = "grant codeBase \"" + Jars.AGENT.toUri() + "\" { permission java.security.AllPermission; };";
        Path policy = Files.writeString(folder.resolve("java.policy"), GRANTS_FOR_BASICS + grant);
        var launch = new Launch(jdk, folder)
                .agent("engine=wheel")
                .brief()
                .flags("-Djava.security.manager", "-Djava.security.policy=" + policy);

        Fork.Result result = launch.run(Basics.class).succeeded();

        assertThat(result.err().lines()).allMatch(line -> line.matches("WARNING: .*Security Manager.*"));
        launch.recorded().showsBasicsOn("wheel");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void aSecurityManagerThatTheApplicationInstallsBreaksNothing(Jdk jdk) throws Exception {
        assumeTrue(jdk.feature() < 24, "this JDK has no security manager");
        Path policy = Files.writeString(folder.resolve("java.policy"), GRANTS_FOR_BASICS);
        var launch = new Launch(jdk, folder)
                .agent("verbose=true")
                .brief()
                .flags("-Djava.security.manager=allow", "-Djava.security.policy=" + policy);

        Fork.Result result = launch.run(Guarded.class).succeeded();

        assertThat(result.err().lines().filter(line -> !line.startsWith("WARNING: ")))
                .hasSize(2)
                .allMatch(line -> line.endsWith(" uses wheel"));
        launch.recorded().showsBasicsOn("wheel");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void virtualThreadsUseSchedulersAndTheJdksOwnAreLeftAlone(Jdk jdk) throws Exception {
        assumeTrue(jdk.feature() >= 21, "this JDK has no virtual threads");
        var launch = new Launch(jdk, folder).agent("engine=wheel").brief();

        launch.run(VirtualThreads.class).succeededQuietly();

        Recorded recorded = launch.recorded();
        RecordedEvent pool = recorded.scheduler("virtual", "wheel", "VirtualThreads.main");
        RecordedEvent timer = recorded.scheduler("virtual-timer", "wheel", "VirtualThreads.main");
        assertThat(recorded.events("TimerFire", pool)).hasSize(VirtualThreads.COUNT);
        assertThat(recorded.events("TimerFire", timer)).hasSize(VirtualThreads.COUNT);
        assertThat(recorded.names())
                .containsExactly(
                        "virtual",
                        "virtual-timer",
                        jdk.feature() < 25 ? "CompletableFutureDelayScheduler" : "ForkJoinPool.commonPool");
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void jfrStartsStopsAndSchedulesRecordingsWhileTimersRun(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder).brief().flags(Jars.agent("strict=true"));

        launch.run(Recordings.class, folder.resolve("run.jfr")).succeededQuietly();

        assertDelayedRecording(launch.recorded());
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void aRecordingDelayedOnTheCommandLineGetsTheEvents(Jdk jdk) throws Exception {
        var launch = new Launch(jdk, folder)
                .brief()
                .flags(Jars.agent("strict=true"))
                .flags("-XX:StartFlightRecording=delay=1s,settings=none,filename=" + folder.resolve("run.jfr"));

        launch.run(Recordings.class).succeededQuietly();

        assertDelayedRecording(launch.recorded());
    }

    private static void assertDelayedRecording(Recorded recorded) {
        recorded.showsBasicsOn("wheel");
        assertThat(recorded.names())
                .as("JFR's own Timer is not among")
                .containsExactly("busy-pool", "busy-timer", "basic-pool", "basic-timer");
        assertThat(recorded.events("TimerFire", recorded.scheduler("busy-pool")))
                .isNotEmpty();
        assertThat(recorded.events("TimerFire", recorded.scheduler("busy-timer")))
                .isNotEmpty();
    }
}
