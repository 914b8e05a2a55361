package dev.tickswap.agent.trust;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import dev.tickswap.agent.trust.programs.Basics;
import dev.tickswap.agent.trust.programs.Deployments;
import dev.tickswap.agent.trust.programs.GrpcApp;
import dev.tickswap.agent.trust.programs.TimerLibraries;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** Netty, Kafka and Quartz under the shipped agent: the recording has what each program counted for itself. */
class LibraryTimersIT {
    private static final Object[] FOUR = {"loop", "wheel", "kafka", "quartz"};
    private static final Object[] ALL = {"loop", "wheel", "kafka", "quartz", "database", "grpc"};
    private static final String[] LOGGING = {"slf4j-api", "slf4j-nop"};
    private static final String[] NEWEST = {"netty-common", "kafka-server-common", "kafka-clients", "quartz"};
    private static final String[] GRPC = {
        "grpc-netty-shaded", "grpc-stub", "grpc-api", "grpc-core", "grpc-util", "perfmark-api", "guava", "failureaccess"
    };
    /** A task that sleeps 120 ms holds up another, less whatever the wheel's tick or the clock's grain takes off. */
    private static final Duration HELD_UP = Duration.ofMillis(100);

    private static List<String> stockResults;

    @TempDir
    Path folder;

    @BeforeAll
    static void runWithoutTheAgent(@TempDir Path folder) throws Exception {
        stockResults = lines("result", all(Jdk.current(), folder).run(TimerLibraries.class, ALL));
        assertThat(stockResults).contains("result right answers: " + GrpcApp.CALLS);
    }

    @ParameterizedTest
    @MethodSource(Launch.JDKS)
    void theNewestVersionsAreRecordedExactlyAndBehaveAsBefore(Jdk jdk) throws Exception {
        var launch = all(jdk, folder).agent("engine=wheel");

        Fork.Result result = launch.run(TimerLibraries.class, ALL);

        assertThat(lines("result", result)).isEqualTo(stockResults);
        Recorded recorded = launch.recorded();
        showsEverything(recorded, result, 5);
        assertThat(recorded.events("Unseen"))
                .extracting(event -> event.getString("name"))
                .containsOnly("Quartz's triggers while they wait in a database");
        showsTwoDeadlinesForEachCall(recorded);
    }

    @Test
    void olderVersionsAreRecordedInLoadersThatCanThenBeCollected() throws Exception {
        var launch = new Launch(Jdk.current(), folder)
                .brief()
                .flags("-XX:SoftRefLRUPolicyMSPerMB=0")
                .agent("engine=wheel");

        Fork.Result result = launch.run(
                Deployments.class,
                old("netty-common-4.1.50.Final", "kafka-server-common-3.6.0", "kafka-clients-3.6.0", "quartz-2.3.0"),
                "loop-oldest,wheel-oldest,kafka-oldest,quartz-oldest",
                old("netty-common-4.1.141.Final"),
                "loop-between,wheel-between",
                old("netty-common-4.0.23.Final"),
                "loop-unknown,wheel-unknown");

        assertThat(result.succeeded().out()).contains("loaders left: 0");
        assertThat(stockResults).containsAll(lines("result", result));
        Recorded recorded = launch.recorded();
        assertThat(recorded.names()).noneMatch(name -> name.contains("unknown"));
        showsEverything(recorded, new Fork.Result(0, result.out().replaceAll("counts \\w+-unknown", ""), ""), 6);
        assertThat(recorded.events("Unseen"))
                .allMatch(event -> event.getString("evidence").contains("its version is unknown"))
                .extracting(event -> event.getString("name"))
                .containsOnly("Netty's event loops", "Netty's HashedWheelTimer");
    }

    @ParameterizedTest(name = "tickswap first: {0}")
    @ValueSource(booleans = {true, false})
    void aSpringBootJarIsRecordedBesideOpenTelemetry(boolean first) throws Exception {
        var launch = new Launch(Jdk.current(), folder).brief();
        if (first) {
            launch.agent("engine=wheel").openTelemetry();
        } else {
            launch.openTelemetry().agent("engine=wheel");
        }

        Fork.Result result = launch.flags("-jar", springBootJar().toString(), "loop", "wheel", "kafka", "quartz")
                .run();

        assertThat(stockResults).containsAll(lines("result", result));
        showsEverything(launch.recorded(), result, 4);
    }

    @Test
    void anAttachFindsSchedulersAndTimersThatAreOlderThanTheAgent() throws Exception {
        Path file = folder.resolve("attached.jfr");
        List<String> command = List.of("-Dwait", "-XX:TieredStopAtLevel=1", "-cp", classPath(newest()));
        try (Fork fork = Fork.startJava(Jdk.current(), command, TimerLibraries.class.getName(), List.of(FOUR))) {
            fork.awaitOutput("ready");
            VirtualMachine target =
                    VirtualMachine.attach(Long.toString(fork.process().pid()));
            try {
                target.loadAgent(Jars.AGENT.toString(), "record=" + file);
            } finally {
                target.detach();
            }
            fork.send("");

            Fork.Result result = fork.finish();

            assertThat(stockResults).containsAll(lines("result", result));
            Recorded recorded = new Recorded(file);
            for (Counts counts : counts(result, 4)) {
                RecordedEvent stats = recorded.scheduler(counts.name());
                assertThat(stats.getString("createdAt")).isEqualTo("unknown");
                // The add of the early timer was missed, and its cancel was not.
                assertThat(Counts.of(stats)).isEqualTo(counts.withAdded(counts.added() - 1));
                showsWhoHeldUpWhom(recorded, stats);
            }
        }
    }

    @Test
    void totalsAreExactInARecordingThatStartsAfterwardsAndOnTheModulePath() throws Exception {
        Path file = folder.resolve("late.jfr");

        Fork.Result result = new Launch(Jdk.current(), folder)
                .brief()
                .flags(Jars.agent("engine=wheel"), "-DrecordAfter=" + file)
                .flags("-p", Launch.jar("netty-common").toString(), "--add-modules", "io.netty.common")
                .libraries(LOGGING)
                .libraries("kafka-server-common", "kafka-clients", "quartz")
                .run(TimerLibraries.class, FOUR);

        Recorded recorded = new Recorded(file);
        for (Counts counts : counts(result, 4)) {
            assertThat(Counts.of(recorded.scheduler(counts.name()))).isEqualTo(counts);
            assertThat(recorded.scheduler(counts.name()).getLong("lostReports")).isZero();
        }
        assertThat(recorded.scheduler("kafka").getLong("moved")).isPositive();
        assertThat(recorded.events("TimerFire")).isEmpty();
    }

    @Test
    void aSourceThatIsLeftOutIsListedAsUnseen() throws Exception {
        var launch = all(Jdk.current(), folder).agent("sources=executor+timer+netty-wheel");

        Fork.Result result = launch.run(TimerLibraries.class, "loop", "wheel");

        Recorded recorded = launch.recorded();
        assertThat(recorded.names()).containsExactly("wheel");
        assertThat(Counts.of(recorded.scheduler("wheel"))).isIn(counts(result, 2));
        assertThat(recorded.events("Unseen")).isNotEmpty().allSatisfy(event -> {
            assertThat(event.getString("name")).isEqualTo("Netty's event loops");
            assertThat(event.getString("evidence")).endsWith("the sources option leaves out netty-loop");
        });
    }

    @Test
    void anApplicationWithoutTheLibrariesLoadsNoPlan() throws Exception {
        Path log = folder.resolve("classes.log");

        all(Jdk.current(), folder)
                .flags(Jars.agent("engine=wheel"), "-Xlog:class+load:file=" + log)
                .run(Basics.class)
                .succeededQuietly();

        assertThat(Files.readAllLines(log))
                .anyMatch(line -> line.contains("source.library.Libraries "))
                .noneMatch(line -> line.matches(".*(LibraryEditor|source\\.(netty|kafka|quartz|spring)).*"));
    }

    private record Counts(String name, long added, long fired, long cancelled, long failed, long rejected) {
        static Counts parse(String line) {
            String[] words = line.split(" ", -1);
            long[] numbers = Stream.of(words).skip(2).mapToLong(Long::parseLong).toArray();
            return new Counts(words[1], numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
        }

        static Counts of(RecordedEvent stats) {
            return new Counts(
                    stats.getString("name"),
                    stats.getLong("added"),
                    stats.getLong("fired"),
                    stats.getLong("cancelled"),
                    stats.getLong("failed"),
                    stats.getLong("rejected"));
        }

        Counts withAdded(long other) {
            return new Counts(name, other, fired, cancelled, failed, rejected);
        }
    }

    private static void showsEverything(Recorded recorded, Fork.Result result, int schedulers) {
        for (Counts counts : counts(result, schedulers)) {
            RecordedEvent stats = recorded.scheduler(counts.name());
            assertThat(Counts.of(stats)).isEqualTo(counts);
            assertThat(stats.getString("state")).isEqualTo("terminated");
            assertThat(stats.getString("createdAt")).startsWith(Launch.PROGRAMS);
            assertThat(stats.getLong("lostReports")).isZero();
            showsEachTimer(recorded, stats);
            showsWhoHeldUpWhom(recorded, stats);
            switch (stats.getString("kind")) {
                case "netty-loop" -> showsDepth(recorded, stats);
                case "netty-wheel" -> showsAWheel(recorded, stats, Duration.ofMillis(2), "8", true);
                case "kafka" -> showsAWheel(recorded, stats, Duration.ofMillis(1), "20", false);
                case "quartz" -> showsAMisfireAndPeriods(recorded, stats);
                default -> throw new AssertionError(stats);
            }
        }
    }

    private static void showsEachTimer(Recorded recorded, RecordedEvent stats) {
        List<Long> added = ids(recorded.events("TimerAdd", stats));
        assertThat(added).hasSize((int) stats.getLong("added")).doesNotHaveDuplicates();
        assertThat(ids(recorded.events("TimerFire", stats)))
                .hasSize((int) stats.getLong("fired"))
                .isSubsetOf(added);
        assertThat(ids(recorded.events("TimerCancel", stats)))
                .hasSize((int) stats.getLong("cancelled"))
                .doesNotHaveDuplicates()
                .isSubsetOf(added);
        assertThat(recorded.tasks("TimerCancel", stats)).anyMatch(task -> task.endsWith("App$Tick"));
        for (String type : List.of("TimerAdd", "TimerFire", "TimerCancel")) {
            assertThat(recorded.tasks(type, stats)).allMatch(task -> task.matches("\\w+App\\b.*"));
        }
        assertThat(recorded.events("TaskFailed", stats)).isNotEmpty().allSatisfy(failure -> {
            assertThat(failure.getString("task")).endsWith("App$Broken");
            assertThat(failure.getString("exception")).isEqualTo(ArithmeticException.class.getName());
        });
        // Only Netty's loop ends a periodic task that throws.
        assertThat(recorded.events("TaskFailed", stats).stream().anyMatch(failure -> failure.getBoolean("periodic")))
                .isEqualTo(stats.getString("kind").equals("netty-loop"));
    }

    private static void showsWhoHeldUpWhom(Recorded recorded, RecordedEvent stats) {
        assertThat(fire(recorded, stats, "$Slow").getDuration()).isGreaterThan(HELD_UP);
        RecordedEvent late = fire(recorded, stats, "$Late");
        assertThat(late.getDuration("skew")).isBetween(HELD_UP, Duration.ofMinutes(4));
        assertThat(late.getString("blockedBy")).endsWith("App$Slow");
    }

    private static void showsDepth(Recorded recorded, RecordedEvent stats) {
        assertThat(recorded.events("SchedulerStats", stats))
                .anyMatch(each -> each.getInt("peakDepth") >= TimerLibraries.DEPTH);
    }

    private static void showsAWheel(
            Recorded recorded, RecordedEvent stats, Duration tick, String slots, boolean hashed) {
        showsDepth(recorded, stats);
        assertThat(stats.getDuration("tick")).isEqualTo(tick);
        assertThat(stats.getString("slots")).isEqualTo(slots);
        List<RecordedEvent> cascades = recorded.events("TimerCascade", stats);
        assertThat(cascades)
                .isNotEmpty()
                .hasSize((int) stats.getLong("cascades"))
                .allMatch(cascade -> (cascade.getInt("level") == 0) == hashed);
        assertThat(cascades.stream()
                        .mapToLong(cascade -> cascade.getInt("moved"))
                        .sum())
                .isEqualTo(stats.getLong("moved"));
        if (hashed) {
            assertThat(stats.getLong("moved")).isGreaterThanOrEqualTo(TimerLibraries.DEPTH);
            assertThat(fire(recorded, stats, "$Late").getDuration("tickDelay"))
                    .isPositive()
                    .isLessThanOrEqualTo(tick);
        }
    }

    private static void showsAMisfireAndPeriods(Recorded recorded, RecordedEvent stats) {
        assertThat(recorded.tasks("Misfire", stats)).containsExactly("QuartzApp$Missed");
        assertThat(recorded.events("Misfire", stats).get(0).getDuration("lateBy"))
                .isBetween(Duration.ofMinutes(59), Duration.ofMinutes(65));
        assertThat(recorded.events("TimerAdd", stats))
                .extracting(add -> add.getDuration("period"))
                .containsOnly(Duration.ZERO, Duration.ofMillis(10), Duration.ofHours(1));
    }

    /** The client and the server each set a timer for a call's deadline. One call gets no answer. */
    private static void showsTwoDeadlinesForEachCall(Recorded recorded) {
        List<String> added = new ArrayList<>();
        List<String> ended = new ArrayList<>();
        for (RecordedEvent stats : recorded.schedulers()) {
            if (stats.getString("kind").equals("netty-loop")
                    && stats.getString("name").startsWith("grpc-")) {
                added.addAll(recorded.tasks("TimerAdd", stats));
                ended.addAll(recorded.tasks("TimerFire", stats));
                ended.addAll(recorded.tasks("TimerCancel", stats));
            }
        }
        for (List<String> tasks : List.of(added, ended)) {
            assertThat(tasks)
                    .filteredOn(task -> task.contains("ClientCallImpl"))
                    .hasSize(GrpcApp.CALLS + 1);
            assertThat(tasks)
                    .filteredOn(task -> task.contains("CancelOnExpiration"))
                    .hasSize(GrpcApp.CALLS + 1);
        }
    }

    private static RecordedEvent fire(Recorded recorded, RecordedEvent stats, String taskEnd) {
        List<RecordedEvent> fires = recorded.events("TimerFire", stats).stream()
                .filter(fire -> fire.getString("task").endsWith(taskEnd))
                .toList();
        assertThat(fires).hasSize(1);
        return fires.get(0);
    }

    private static List<Long> ids(List<RecordedEvent> events) {
        return events.stream().map(event -> event.getLong("timerId")).toList();
    }

    private static List<Counts> counts(Fork.Result result, int schedulers) {
        List<String> lines = lines("counts", result);
        assertThat(lines).hasSize(schedulers);
        return lines.stream().map(Counts::parse).toList();
    }

    private static List<String> lines(String kind, Fork.Result result) {
        assertThat(result.succeeded().err()).doesNotContain("tickswap:");
        return result.out().lines().filter(line -> line.startsWith(kind + " ")).toList();
    }

    private static Launch all(Jdk jdk, Path folder) {
        return new Launch(jdk, folder)
                .brief()
                .libraries(LOGGING)
                .libraries(NEWEST)
                .libraries(GRPC)
                .libraries("h2");
    }

    private static Stream<Path> newest() {
        return Stream.of(NEWEST).map(Launch::jar);
    }

    private static String old(String... jars) {
        return classPath(Stream.of(jars).map(jar -> Jars.ROOT.resolve("agent/target/old-libraries/" + jar + ".jar")));
    }

    private static String classPath(Stream<Path> libraries) {
        return Stream.of(
                        Stream.of(Launch.TEST_CLASSES),
                        libraries,
                        Stream.of(LOGGING).map(Launch::jar))
                .flatMap(paths -> paths)
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    }

    private Path springBootJar() throws IOException {
        Path jar = folder.resolve("boot.jar");
        String programs = Launch.PROGRAMS.replace('.', '/');
        int status = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", Launch.TEST_CLASSES.toString(), programs);
        assertThat(status).isZero();
        List<Path> libraries =
                Stream.concat(newest(), Stream.of(LOGGING).map(Launch::jar)).toList();
        var repackager = new Repackager(jar.toFile());
        repackager.setMainClass(TimerLibraries.class.getName());
        repackager.repackage(callback -> {
            for (Path library : libraries) {
                callback.library(new Library(library.toFile(), LibraryScope.COMPILE));
            }
        });
        return jar;
    }
}
