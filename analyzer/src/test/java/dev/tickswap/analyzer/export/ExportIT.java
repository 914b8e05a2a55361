package dev.tickswap.analyzer.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.core.event.Event;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the SQL of docs/export.md in DuckDB, over exports of real recordings. */
class ExportIT {
    private static final String AWKWARD_NAME = "=1+1,\"caf\u00e9\"\nnext";

    @TempDir
    static Path folder;

    private static Path fleet;
    private static Path awkward;
    private static String manual;
    private static String schema;
    private static JsonNode report;

    public static final class AwkwardTimer {
        public static void main(String[] args) throws InterruptedException {
            var timer = new Timer(AWKWARD_NAME);
            var ran = new CountDownLatch(1);
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            ran.countDown();
                        }
                    },
                    1);
            ran.await();
            timer.cancel();
        }
    }

    @BeforeAll
    static void record() throws Exception {
        fleet = Files.createDirectory(folder.resolve("fleet"));
        awkward = fleet.resolve("awkward.jfr");
        record("record=" + awkward, Fork.program(AwkwardTimer.class));
        record("tick=100us,record=" + fleet.resolve("mixed.jfr"), sampleApp("mixed --size 5000 --time-scale 0.1"));
        Files.copy(fleet.resolve("mixed.jfr"), fleet.resolve("mixed copy.jfr"));
        manual = Files.readString(Jars.ROOT.resolve("docs/export.md"));
        schema = tickswap("export", "--schema").succeededQuietly().out();
        report = report(fleet);
    }

    @ParameterizedTest
    @ValueSource(strings = {"events.csv.gz", "events.jsonl.gz"})
    void sqlReproducesTheReport(String name) throws Exception {
        Path file = folder.resolve(name);
        assertThat(tickswap("export", fleet, "-o", file).succeeded().err()).contains("they count once");

        try (Connection db = load(file)) {
            Map<String, Object> row = query(db, documentedSql(1)).get(0);

            Map.of(
                            "added", "/totals/added",
                            "fired", "/totals/fired",
                            "cancelled", "/totals/cancelled",
                            "maxNanos", "/skew/maxNanos",
                            "cascades", "/cascade/count",
                            "moved", "/cascade/moved")
                    .forEach((column, figure) -> assertThat(number(row, column))
                            .as(column)
                            .isPositive()
                            .isEqualTo(report.at(figure).asLong()));
            assertThat(number(row, "minNanos"))
                    .isEqualTo(report.at("/skew/minNanos").asLong());
            for (String percentile : List.of("p50Nanos", "p99Nanos", "p999Nanos")) {
                assertThat(number(row, percentile))
                        .as(percentile)
                        .isCloseTo(report.get("skew").get(percentile).asLong(), withinPercentage(0.1));
            }
            assertThat(query(db, "SELECT DISTINCT name FROM events WHERE kind = 'timer' AND name IS NOT NULL"))
                    .containsExactly(
                            Map.of("name", name.contains("csv") ? "'=1+1,\"caf\u00e9\"\\u000anext" : AWKWARD_NAME));
        }
    }

    @Test
    void sqlFindsExactTotalsInASampledRecording() throws Exception {
        Path recording = folder.resolve("sampled.jfr");
        Path file = folder.resolve("sampled.csv");
        record("sample=10,record=" + recording, sampleApp("burst --size 900 --time-scale 0.1"));
        tickswap("export", recording, "-o", file).succeededQuietly();

        try (Connection db = load(file)) {
            assertThat(number(query(db, documentedSql(1)).get(0), "fired")).isBetween(1L, 500L);
            assertThat(number(query(db, documentedSql(2)).get(0), "fired")).isEqualTo(1000);
        }
    }

    @Test
    void manualListsEveryColumnAndWhichEventsFillIt() throws Exception {
        Stream.of(Column.values())
                .forEach(
                        column -> assertThat(manual).contains("`" + column.key().getValue() + "`"));
        var json = new ObjectMapper();
        var seen = new HashMap<String, JsonNode>();
        for (String line : tickswap("export", fleet, "--format", "jsonl")
                .succeeded()
                .out()
                .lines()
                .toList()) {
            JsonNode row = json.readTree(line);
            seen.put(row.get("event").asText(), row);
        }

        assertThat(seen)
                .containsKeys("tickswap.TimerFire", "tickswap.SchedulerStats", "tickswap.Agent", "tickswap.ChunkStart");
        seen.forEach((event, row) -> {
            String documented = manual.lines()
                    .filter(line -> line.startsWith(row.has("details") ? "| any other" : "| `" + event + "` |"))
                    .findFirst()
                    .orElse("");
            row.properties().stream()
                    .skip(4)
                    .forEach(field -> assertThat(documented).as(event).contains("`" + field.getKey() + "`"));
        });
    }

    @Test
    void aTraceHasEveryRunAndItsSlicesNest() throws Exception {
        JsonNode trace = new ObjectMapper()
                .readTree(tickswap("export", fleet, "--format", "trace")
                        .succeeded()
                        .out());
        var counts = new HashMap<String, Long>();
        var tracks = new HashMap<String, List<long[]>>();
        var named = new HashSet<String>();
        var open = new HashMap<String, Long>();
        long longestWait = 0;
        for (JsonNode event : trace.get("traceEvents")) {
            String phase = event.get("ph").asText();
            String track = event.required("tid").asText();
            String id = event.get("pid") + " " + event.get("cat") + event.get("name") + event.get("id2");
            long time = Math.round(event.required("ts").asDouble() * 1000);
            assertThat(time).isNotNegative();
            counts.merge(phase + event.path("cat").asText(), 1L, Long::sum);
            switch (phase) {
                case "X" ->
                    tracks.computeIfAbsent(track, unused -> new ArrayList<>()).add(new long[] {
                        time, time + Math.round(event.required("dur").asDouble() * 1000)
                    });
                case "M" ->
                    assertThat(named.add(track))
                            .as("one name for each thread of any process")
                            .isTrue();
                case "b" -> assertThat(open.put(id, time)).isNull();
                case "e" -> {
                    long nanos = time - open.remove(id);
                    assertThat(nanos).isNotNegative();
                    longestWait =
                            Math.max(longestWait, event.get("cat").asText().equals("wait") ? nanos : 0);
                }
                default -> assertThat(event.at("/args/depth").isNumber()).isTrue();
            }
        }

        assertThat(open).isEmpty();
        assertThat(named).containsAll(tracks.keySet());
        assertThat(counts)
                .containsEntry("Xrun", report.at("/allKinds/skew/count").asLong())
                .containsEntry("bcascade", report.at("/cascade/count").asLong())
                .containsKeys("C", "Xpause");
        assertThat(longestWait).isEqualTo(report.at("/allKinds/skew/maxNanos").asLong());
        tracks.forEach((track, slices) -> {
            slices.sort(Comparator.<long[]>comparingLong(slice -> slice[0]).thenComparingLong(slice -> -slice[1]));
            var ends = new ArrayDeque<Long>();
            for (long[] slice : slices) {
                ends.removeIf(end -> end <= slice[0]);
                assertThat(ends).as(track).allMatch(end -> slice[1] <= end);
                ends.push(slice[1]);
            }
        });
    }

    @Test
    void aTraceThatIsTooLargeAsksForANarrowerStretch() throws Exception {
        var trace = new TraceEvents(Format.TRACE.open(OutputStream.nullOutputStream()), 0, 3);
        var recording = Recordings.one(awkward);
        var pause = new Event.Pause(1, 1, true, "GC Pause");
        trace.write(recording, pause);

        assertThatIOException().isThrownBy(() -> trace.write(recording, pause)).withMessageContaining("--from");
    }

    @Test
    void failedExportLeavesAnEarlierOneAlone(@TempDir Path out) throws Exception {
        Path file = Files.writeString(out.resolve("events.csv"), "earlier");
        Path withoutAgent = folder.resolve("plain.jfr");
        try (var recording = new jdk.jfr.Recording()) {
            recording.start();
            recording.dump(withoutAgent);
        }

        Fork.Result result = tickswap("export", withoutAgent, "-o", file);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("plain.jfr").hasLineCount(1);
        assertThat(file).hasContent("earlier");
        assertThat(out.toFile().list()).containsExactly("events.csv");
    }

    @Test
    void fullDiskIsAnError() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")), "no /dev/full");

        Fork.Result result = tickswap("export", awkward, "-o", "/dev/full");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).startsWith("tickswap: cannot write /dev/full").hasLineCount(1);
    }

    private static String documentedSql(int index) {
        return Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
                .matcher(manual)
                .results()
                .toList()
                .get(index)
                .group(1);
    }

    private static Connection load(Path file) throws SQLException {
        Connection db = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = db.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            statement.execute(schema);
            statement.execute(
                    file.toString().contains(".jsonl")
                            ? "COPY events FROM '" + file + "' (FORMAT json)"
                            : documentedSql(0).replace("events.csv.gz", file.toString()));
        }
        return db;
    }

    private static List<Map<String, Object>> query(Connection db, String sql) throws SQLException {
        var rows = new ArrayList<Map<String, Object>>();
        try (Statement statement = db.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                var row = new HashMap<String, Object>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.put(result.getMetaData().getColumnLabel(i), result.getObject(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static long number(Map<String, Object> row, String column) {
        return ((Number) row.get(column)).longValue();
    }

    private static List<String> sampleApp(String arguments) {
        return Stream.concat(Stream.of("-jar", Jars.SAMPLE_APP.toString()), Stream.of(arguments.split(" ")))
                .toList();
    }

    private static void record(String options, List<String> program) throws Exception {
        Fork.java(Jdk.current(), Jars.agent("strict=true," + options), program).succeededQuietly();
    }

    private static JsonNode report(Path path) throws Exception {
        return new ObjectMapper()
                .readTree(
                        tickswap("report", path, "--format", "json").succeeded().out());
    }

    private static Fork.Result tickswap(Object... arguments) throws Exception {
        return Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, List.of(arguments));
    }
}
