package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two builds of one program. The second has a blocking task, which moves every line and renumbers every lambda. */
class DeployIT {
    private static final String SOURCE = """
            import static java.util.concurrent.TimeUnit.MILLISECONDS;
            import java.util.concurrent.*;
            public class Shop {
                public static void main(String[] args) throws Exception {
                    %s
                    var orders = Executors.newScheduledThreadPool(1);
                    var cache = Executors.newScheduledThreadPool(1);
                    var beats = new CountDownLatch(150);
                    %s
                    orders.scheduleAtFixedRate(() -> beats.countDown(), 0, 20, MILLISECONDS);
                    cache.scheduleAtFixedRate(() -> { throw new IllegalStateException(); }, 0, 50, MILLISECONDS);
                    beats.await();
                    System.exit(0);
                }
                static void nap() {
                    try { Thread.sleep(700); } catch (InterruptedException e) {}
                }
            }
            """;

    @TempDir
    static Path folder;

    private static Path before;
    private static Path after;

    @BeforeAll
    static void record() throws Exception {
        before = record("before", SOURCE.formatted("", ""));
        after = record(
                "after", SOURCE.formatted("\n", "orders.scheduleAtFixedRate(() -> nap(), 0, 1000, MILLISECONDS);"));
    }

    private static Path record(String name, String source) throws Exception {
        Path build = Files.createDirectory(folder.resolve(name));
        Path java = Files.writeString(build.resolve("Shop.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, java.toString()))
                .isZero();
        Path file = folder.resolve(name + ".jfr");
        Fork.java(Jdk.current(), Jars.agent("strict=true,record=" + file), "-cp", build, "Shop")
                .succeeded();
        return file;
    }

    private static List<String> changes(JsonNode report) {
        return Reports.alarms(report).stream()
                .map(finding -> finding.get("change").asText() + " "
                        + finding.get("rule").asText())
                .toList();
    }

    @Test
    void theNewTaskIsNamedAndTheOldFaultIsNotNew() throws Exception {
        JsonNode report = Reports.json(after, "--baseline", before);

        assertThat(changes(report))
                .contains("new blocked-by-task", "same periodic-task-died")
                .doesNotContain("new periodic-task-died", "gone periodic-task-died");
        assertThat(report.at("/baseline/tasks"))
                .filteredOn(task -> !task.get("change").asText().equals("changed"))
                .extracting(task ->
                        task.get("change").asText() + " " + task.get("name").asText())
                .containsExactly("appeared Shop.lambda$main$0");
        assertThat(report.at("/baseline/tasks"))
                .filteredOn(task -> task.get("name").asText().equals("Shop.lambda$main$1"))
                .singleElement()
                .satisfies(beat -> {
                    assertThat(beat.get("nameBefore").asText()).isEqualTo("Shop.lambda$main$0");
                    assertThat(beat.get("skewP99Nanos").asLong()).isGreaterThan(600_000_000);
                });
        assertThat(report.at("/baseline/schedulers").findValuesAsText("change")).containsOnly("changed");
        assertThat(changes(Reports.json(before, "--baseline", after))).contains("gone blocked-by-task");
    }

    @ParameterizedTest
    @CsvSource({
        "finding=blocked-by-task, 1",
        "finding=periodic-task-died, 0",
        "severity>=warning, 1",
        "severity>=critical, 0",
        "failed>0, 1"
    })
    void gatesOnFindingsCountOnlyWhatIsNewOrWorse(String gate, int status) {
        assertThat(Reports.run(after, "--baseline", before, "--fail-if", gate).status())
                .isEqualTo(status);
    }

    @Test
    void aRecordingDoesNotDifferFromItself() throws Exception {
        JsonNode report = Reports.json(after, "--baseline", after, "--fail-if", "severity>=info");

        assertThat(report.get("findings").findValuesAsText("change")).containsOnly("same");
        assertThat(report.at("/baseline/tasks")).isEmpty();
    }

    @Test
    void textAndPageSayWhatIsNew() {
        String screen = Reports.run(after, "--baseline", before).succeeded().out();

        assertThat(screen.lines()).hasSizeLessThanOrEqualTo(40);
        assertThat(screen).contains("New findings\nWARNING blocked-by-task", "appeared", "no significance");
        assertThat(Reports.run(after, "--baseline", before, "--full")
                        .succeeded()
                        .out())
                .contains("New findings", "Worst fires");
        assertThat(Reports.run(after, "--baseline", before, "--format", "html")
                        .succeeded()
                        .out())
                .contains("Since the baseline", "new warning", "appeared", "no significance");
    }

    @Test
    void aFleetOfBothBuildsHasEachSchedulerAndFaultOnce() throws Exception {
        JsonNode report = Reports.json(before, after);

        assertThat(report.get("schedulers").findValuesAsText("instances")).containsExactly("2", "2");
        assertThat(report.at("/schedulers/0/tasks").findValuesAsText("name")).hasSize(2);
        assertThat(report.get("findings"))
                .filteredOn(finding -> finding.get("rule").asText().equals("periodic-task-died"))
                .singleElement()
                .satisfies(
                        finding -> assertThat(finding.get("message").asText()).startsWith("In 2 of 2 JVMs"));
    }

    @Test
    void compareMatchesTheSchedulersOfBothBuilds() throws Exception {
        JsonNode comparison = Reports.parse(
                Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, "compare", before, after, "--format", "json"));

        assertThat(comparison.get("schedulers").findValuesAsText("createdAt"))
                .containsExactly("Shop.main:6", "Shop.main:7");
        assertThat(Reports.warnings(comparison)).noneMatch(warning -> warning.contains("not in both"));
    }

    @Test
    void aStretchHasTheStackThatWasTakenJustBeforeIt() throws Exception {
        assertThat(Reports.json(after, "--from", "1500ms").get("findings"))
                .filteredOn(finding -> finding.get("rule").asText().equals("blocked-by-task"))
                .anySatisfy(
                        finding -> assertThat(finding.get("stack").toString()).contains("Shop.nap"));
    }

    @Test
    void aTraceOfAStretchHasTheRunThatWasUnderWayAtItsStart() throws Exception {
        JsonNode nap = Reports.list(trace()).stream()
                .filter(event -> event.path("cat").asText().equals("run")
                        && event.get("dur").asDouble() > 600_000)
                .toList()
                .get(1);
        long millis = nap.get("ts").asLong() / 1000;

        JsonNode stretch = trace("--from", (millis + 100) + "ms", "--to", (millis + 500) + "ms");

        assertThat(stretch)
                .filteredOn(event -> event.path("cat").asText().equals("run"))
                .singleElement()
                .satisfies(run -> {
                    assertThat(run.get("name")).isEqualTo(nap.get("name"));
                    assertThat(run.get("ts").asDouble()).isZero();
                });
        assertThat(stretch.findValuesAsText("name")).contains("wait: Shop.lambda$main$1", "Shop.main #1 worker");
    }

    private static JsonNode trace(String... options) throws Exception {
        return Reports.parse(Fork.java(
                        Jdk.current(), "-jar", Jars.ANALYZER, "export", after, "--format", "trace", List.of(options)))
                .get("traceEvents");
    }

    @Test
    void aSideWithoutTheAgentIsRefused() throws Exception {
        Path plain = folder.resolve("plain.jfr");
        try (var recording = new jdk.jfr.Recording()) {
            recording.start();
            recording.dump(plain);
        }

        assertThat(List.of(Reports.run(after, "--baseline", plain), Reports.run(plain, "--baseline", before)))
                .allSatisfy(result -> {
                    assertThat(result.status()).isEqualTo(3);
                    assertThat(result.err()).contains("both sides need the agent", "plain.jfr");
                });
    }

    @Test
    void anUnusableBaselineIsRefusedByName() {
        Fork.Result result = Reports.run(after, "--baseline", folder.resolve("missing.jfr"));

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("--baseline", "missing.jfr").hasLineCount(1);
    }
}
