package dev.tickswap.agent.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tickswap.agent.trust.programs.BootApp;
import dev.tickswap.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

class SpringBootIT {
    private static final String JOB = Launch.PROGRAMS + "BootApp.";
    private static final Duration HANG = Duration.ofMillis(BootApp.HANG_MILLIS);

    private static Path fatJar;

    @TempDir
    Path folder;

    @BeforeAll
    static void packageAsBootDoes(@TempDir Path build) throws IOException {
        fatJar = build.resolve("app.jar");
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        String programs = Launch.PROGRAMS.replace('.', '/');
        try (var jar = new JarOutputStream(Files.newOutputStream(fatJar), manifest)) {
            for (String type : List.of("BootApp.class", "Checks.class")) {
                jar.putNextEntry(new JarEntry(programs + type));
                Files.copy(Launch.TEST_CLASSES.resolve(programs + type), jar);
            }
        }
        var repackager = new Repackager(fatJar.toFile());
        repackager.setMainClass(BootApp.class.getName());
        repackager.repackage(callback -> {
            for (String artifact : List.of(
                    "spring-boot",
                    "spring-boot-autoconfigure",
                    "spring-context",
                    "spring-aop",
                    "spring-beans",
                    "spring-core",
                    "spring-expression",
                    "jspecify",
                    "commons-logging",
                    "micrometer-observation",
                    "micrometer-commons")) {
                callback.library(new Library(Launch.jar(artifact).toFile(), LibraryScope.COMPILE));
            }
        });
    }

    static Stream<Jdk> jdksWithVirtualThreads() {
        return Jdk.all().stream().filter(jdk -> jdk.feature() >= 21);
    }

    @Test
    void loggedThrowsAreNamedAndAShutdownIsNoFailure() throws Exception {
        Recorded recorded = run(Jdk.current(), "--spring.task.scheduling.pool.size=4");

        assertFailures(recorded);
        assertThat(total(recorded, "rejected")).as("the cron job's next run").isEqualTo(1);
        assertThat(recorded.events("TimerFire")).allMatch(fire -> fire.getLong("handOff") == 0);
        assertThat(recorded.unseen()).isEmpty();
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("jdksWithVirtualThreads")
    void underVirtualThreadsTheFiguresAreTheJobsOwn(Jdk jdk) throws Exception {
        Recorded recorded = run(jdk, "--spring.threads.virtual.enabled=true");

        assertFailures(recorded);
        List<RecordedEvent> slow = fires(recorded, "slow");
        RecordedEvent hung = slow.stream()
                .filter(fire -> fire.getDuration().compareTo(HANG) >= 0)
                .findFirst()
                .orElseThrow();
        assertThat(slow).anyMatch(fire -> fire != hung && fire.getEndTime().isBefore(hung.getEndTime()));
        assertThat(slow).allSatisfy(fire -> {
            assertThat(fire.getLong("handOff")).isPositive().isLessThanOrEqualTo(fire.getLong("skew"));
            assertThat(fire.getThread().getBoolean("virtual")).isTrue();
            assertThat(fire.getLong("period")).isEqualTo(50_000_000);
        });
        assertThat(fires(recorded, "cron")).isNotEmpty().allMatch(fire -> fire.getLong("handOff") > 0);
        assertThat(fires(recorded, "checked")).isNotEmpty().allMatch(fire -> fire.getLong("handOff") == 0);
        assertThat(fires(recorded, "once")).hasSize(1);
        assertThat(recorded.events("SchedulerStats"))
                .anyMatch(stats -> (JOB + "slow").equals(stats.getString("runningTask"))
                        && stats.getDuration("runningFor").compareTo(HANG) >= 0);
        // A job that starts as the JVM ends may have no event. None may have two, or be counted twice.
        assertThat(total(recorded, "fired") - recorded.events("TimerFire").size())
                .isBetween(0L, 10L);
    }

    private Recorded run(Jdk jdk, String setting) throws Exception {
        var launch = new Launch(jdk, folder).agent("engine=wheel").brief().flags("-jar", fatJar.toString(), setting);
        String log = launch.run().succeeded().err();
        assertThat(log)
                .contains("IllegalStateException: flaky", "IOException: checked")
                .doesNotContain("Tickswap");
        assertThat(launch.recorded().events("Agent")).allMatch(agent -> agent.getLong("lostReports") == 0);
        return launch.recorded();
    }

    private static void assertFailures(Recorded recorded) {
        var flaky = tuple(JOB + "flaky", "java.lang.IllegalStateException");
        List<RecordedEvent> failures = recorded.events("TaskFailed");
        assertThat(failures)
                .extracting(event -> event.getString("task"), event -> event.getString("exception"))
                .containsExactlyInAnyOrder(
                        flaky,
                        flaky,
                        flaky,
                        tuple(JOB + "checked", "java.io.IOException"),
                        tuple(JOB + "once", "java.lang.UnsupportedOperationException"));
        assertThat(failures).noneMatch(event -> event.getBoolean("periodic"));
        assertThat(failures)
                .filteredOn(event -> !event.getString("task").endsWith("once"))
                .allMatch(event -> event.getBoolean("handled"));
        assertThat(total(recorded, "failed")).isEqualTo(failures.size());
    }

    private static List<RecordedEvent> fires(Recorded recorded, String method) {
        return recorded.events("TimerFire").stream()
                .filter(fire -> fire.getString("task").equals(JOB + method))
                .toList();
    }

    private static long total(Recorded recorded, String field) {
        return recorded.schedulers().stream()
                .mapToLong(stats -> stats.getLong(field))
                .sum();
    }
}
