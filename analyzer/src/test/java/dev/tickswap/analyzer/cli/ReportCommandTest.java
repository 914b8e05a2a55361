package dev.tickswap.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.testing.Fork;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code report} on a recording of format version 1, which every later analyzer must read. Never regenerate it.
 *
 * <p>In its first chunk, the pool "orders" gets 40 beats, a 400 ms export, and 10 timeouts that are cancelled. In the
 * second it gets 20 more beats, and the Timer "cache" dies of its only task.
 */
class ReportCommandTest {
    @TempDir
    Path folder;

    private byte[] gzipped;
    private byte[] plain;
    private Path file;

    @BeforeEach
    void unpack() throws IOException {
        try (var in = ReportCommandTest.class.getResourceAsStream("format-1.jfr.gz")) {
            gzipped = in.readAllBytes();
        }
        plain = new GZIPInputStream(new ByteArrayInputStream(gzipped)).readAllBytes();
        file = write("run.jfr", plain);
    }

    private Path write(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }

    private int firstChunkSize() {
        return (int) ByteBuffer.wrap(plain).getLong(8);
    }

    private static JsonNode figures(Object... paths) throws IOException {
        var report = (ObjectNode) Reports.json(paths);
        ((ObjectNode) report.at("/jvms/0")).remove("source");
        report.remove("warnings");
        return report;
    }

    @Test
    void theFiguresAreThoseThatJfrPrints() throws IOException {
        JsonNode report = Reports.json(file);

        assertThat(report.get("schemaVersion").asInt()).isEqualTo(1);
        assertThat(Reports.counts(report.get("totals"))).containsExactly(72L, 62L, 10L);
        assertThat(report.at("/skew/count").asLong()).isEqualTo(62);
        assertThat(report.at("/skew/minNanos").asLong()).isEqualTo(189_680L);
        assertThat(report.at("/skew/p50Nanos").asLong()).isCloseTo(90_461_497L, withinPercentage(0.1));
        assertThat(report.at("/skew/maxNanos").asLong()).isEqualTo(399_464_829L);
        assertThat(report.at("/cascade/count").asLong()).isEqualTo(3);
        assertThat(report.at("/cascade/moved").asLong()).isEqualTo(54);
        assertThat(report.at("/schedulers/0/createdAt").asText()).isEqualTo("com.example.Shop.main:10");
        assertThat(report.get("findings").findValuesAsText("rule")).containsExactly("timer-died", "blocked-by-task");
        assertThat(Reports.warnings(report)).isEmpty();
    }

    /** The resource is what the first release printed, less its sentences. */
    @Test
    void everyKeyOfTheFirstReleaseKeepsItsValue() throws IOException {
        try (var in = ReportCommandTest.class.getResourceAsStream("format-1.json")) {
            assertKept("", new ObjectMapper().readTree(in), Reports.json(file));
        }
    }

    /** The sample app's blocked-by-task, swapped half-way from the JDK's queue to the wheel. */
    @Test
    void aRecordingOfFormatTwoOpensWhole() throws IOException {
        JsonNode report;
        try (var in = ReportCommandTest.class.getResourceAsStream("format-2.jfr.gz")) {
            report = Reports.json(write("swapped.jfr.gz", in.readAllBytes()));
        }

        assertThat(Reports.counts(report.get("totals"))).containsExactly(2L, 115L, 1L);
        assertThat(Reports.list(report.get("schedulers")))
                .extracting(entry -> entry.get("engine").asText() + " " + entry.at("/totals/fired"))
                .containsExactly("jdk 47", "wheel 68");
        assertThat(report.at("/engineChanges/0/tasks").asInt()).isEqualTo(2);
        assertThat(report.at("/callCost/calls").asInt()).isEqualTo(3);
        assertThat(report.at("/schedulers/1/tasks/0/period/realNanos").asLong()).isEqualTo(37_417_228);
        assertThat(report.at("/findings/0/stack").toString()).contains("SlowExport.fire");
        assertThat(Reports.warnings(report)).isEmpty();
    }

    /** The sample app's timeouts under {@code sample=4}: 243 adds and 236 cancels have an event, each with its weight. */
    @Test
    void aRecordingOfFormatThreeOpensWhole() throws IOException {
        JsonNode report;
        try (var in = ReportCommandTest.class.getResourceAsStream("format-3.jfr.gz")) {
            report = Reports.json(write("sampled.jfr.gz", in.readAllBytes()));
        }

        assertThat(Reports.counts(report.get("totals"))).containsExactly(1_000L, 26L, 974L);
        assertThat(Reports.counts(report.at("/schedulers/0/tasks/0/totals")))
                .containsExactly(243L * 4, 7L * 4, 236L * 4);
        assertThat(Reports.warnings(report)).isEmpty();
    }

    private static void assertKept(String path, JsonNode released, JsonNode now) {
        if (released.isObject()) {
            released.properties()
                    .forEach(key -> assertKept(path + "/" + key.getKey(), key.getValue(), now.path(key.getKey())));
        } else if (released.isArray()) {
            assertThat(now.size()).as(path).isEqualTo(released.size());
            for (int i = 0; i < released.size(); i++) {
                assertKept(path + "/" + i, released.get(i), now.get(i));
            }
        } else {
            assertThat(now).as(path).isEqualTo(released);
        }
    }

    @Test
    void theTextIsOneScreenUnlessTheWholeIsAskedFor() {
        assertThat(Reports.run(file).out()).contains("--full").doesNotContain("Worst fires");
        assertThat(Reports.run(file, "--full").out())
                .contains("Worst fires")
                .isEqualTo(Reports.run(file, "--top", 8).out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --task=Beat         | fired=60            | 1 | fired is 60
            --task=export       | skew.max>100ms      | 0 |
            --task=Beat         | finding=timer-died  | 0 |
            --task=Beat         | severity>=warning   | 1 | warning
            --scheduler=cache   | finding=timer-died  | 1 | timer-died
            --task=Timeout      | skew.p99>5ms        | 3 | nothing to measure
            --scheduler=billing | skew.p99>5ms        | 3 | there are "cache", "orders"
            --task=Heartbeat    | skew.p99>5ms        | 3 | Shop$Beat
            --task=             | skew.p99>5ms        | 2 | needs some text
            --kind=timer        | finding=blocked-by-task | 0 |
            --kind=Executor+timer | fired=62          | 1 | fired is 62
            --kind=quartz       | skew.p99>5ms        | 3 | no scheduler is of the kind quartz
            --kind=excutor      | skew.p99>5ms        | 2 | the nearest kinds are executor
            --ignore=timer-died | severity>=critical  | 0 |
            --ignore=timer-died | severity>=warning   | 1 | warning
            --ignore=blocked-by-task:EXPORT | finding=blocked-by-task | 0 |
            --ignore=blocked-by-task:Import | finding=blocked-by-task | 1 | blocked-by-task
            --ignore=timer-died: | severity>=warning  | 2 | needs some text
            --ignore=timer-dead | severity>=warning   | 2 | the nearest rules are timer-died
            """)
    void aFilterNarrowsTheGatesAndMustMatch(String filter, String gate, int status, String explanation) {
        Fork.Result result = Reports.run(file, filter, "--fail-if", gate);

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(explanation == null ? "" : explanation);
    }

    @Test
    void theTextOpensWithTheDiagnosis() {
        String text = Reports.run(file).succeededQuietly().out();

        assertThat(String.join(" ", text.lines().limit(10).toList()))
                .contains(
                        "The Timer \"cache\" is dead.",
                        "Shop$Beat on \"orders\": 399 ms late, behind Shop$Export",
                        "Another engine would not");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run.jfr.gz", "run (1).JFR", "no extension", "@run.txt"})
    void neitherNameNorGzipMatters(String name) throws IOException {
        assertThat(figures(write(name, gzipped))).isEqualTo(figures(file));
        assertThat(figures(write(name, plain))).isEqualTo(figures(file));
    }

    @Test
    void chunksInFilesOfTheirOwnAreOneRecordingInAnyOrder() throws IOException {
        Path first = write("b.jfr", Arrays.copyOf(plain, firstChunkSize()));
        Path second = write("a.jfr", Arrays.copyOfRange(plain, firstChunkSize(), plain.length));

        assertThat(figures(second, first)).isEqualTo(figures(file));
    }

    @Test
    void theSameRecordingTwiceCountsOnce() throws IOException {
        write("copy.gz", gzipped);

        assertThat(figures(folder, file)).isEqualTo(figures(file));
        assertThat(Reports.warnings(Reports.json(folder)))
                .singleElement()
                .asString()
                .contains("count once");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatIsCutOffGivesItsWholeChunksAndAWarning(boolean packed) throws IOException {
        byte[] whole = packed ? gzipped : plain;
        Path cut = write("cut.jfr", Arrays.copyOf(whole, whole.length - 1_000));
        Fork.Result text = Reports.run(cut, "--fail-if", "warnings>0");

        assertThat(Reports.counts(Reports.json(cut).get("totals"))).containsExactly(51L, 41L, 10L);
        assertThat(text.status()).isEqualTo(1);
        assertThat(text.out()).contains("Warning:");
        assertThat(text.err()).contains(cut + " is cut off");
    }

    @Test
    void aDamagedChunkIsLeftOutWithAWarning() throws IOException {
        Arrays.fill(plain, firstChunkSize() + 68, plain.length, (byte) 0);
        JsonNode report = Reports.json(write("holed.jfr", plain));

        assertThat(report.at("/skew/count").asLong()).isEqualTo(41);
        assertThat(Reports.warnings(report)).singleElement().asString().contains("damaged", "1 of its 2 chunks");
    }

    @Test
    void unusableInputGetsOneLineWithItsNameAndTheCause() throws IOException {
        assertRefused(write("empty.jfr", new byte[0]), "is empty");
        assertRefused(Files.writeString(folder.resolve("page.jfr"), "<html>"), "is not a JFR recording");
        assertRefused(write("stub.jfr", Arrays.copyOf(plain, 5_000)), "is cut off inside its first chunk");
        assertRefused(folder.resolve("missing.jfr"), "does not exist");
        assertRefused(Files.createDirectory(folder.resolve("logs")), "holds no JFR recording");
    }

    private static void assertRefused(Path path, String cause) {
        Fork.Result result = Reports.run(path);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).startsWith("tickswap: " + path + " " + cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skew.p99>5ms           | 1 | skew.p99 is 399 ms
            SKEW.P99 > 0.5 s       | 0 |
            fired=62               | 1 | fired is 62
            queue.peak>1,000       | 0 |
            finding=timer-died     | 1 | timer-died
            finding=stuck-task     | 0 |
            severity>=warning      | 1 | critical
            warnings>0             | 0 |
            skew.p99>5             | 2 | with a unit
            skew.p99               | 2 | in quotes
            latency>5ms            | 2 | there are skew.* run.*
            skew.p95>5ms           | 2 | nearest names are skew.p99
            skew.p99.9>5ms         | 1 | skew.p99.9 is 399 ms
            finding=timer-dead     | 2 | nearest choices are timer-died
            """)
    void aGateSetsTheExitStatusAndSaysWhy(String expression, int status, String explanation) {
        Fork.Result result = Reports.run(file, "--fail-if", expression);

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out().isEmpty()).isEqualTo(status == 2);
        if (explanation == null) {
            assertThat(result.err()).isEmpty();
        } else {
            assertThat(result.err()).contains(explanation);
        }
    }

    @Test
    void theResultGoesToAFileButNeverOverARecording() throws IOException {
        Path json = folder.resolve("report.json");

        assertThat(Reports.run(file, "-o", json).succeededQuietly().out()).isEmpty();
        assertThat(json).content().startsWith("{");
        assertThat(Reports.run(file, "-o", file).status()).isEqualTo(2);
        assertThat(file).hasBinaryContent(plain);
    }
}
