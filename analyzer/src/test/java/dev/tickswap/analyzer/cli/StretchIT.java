package dev.tickswap.analyzer.cli;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --from} and {@code --to} on one run, recorded with the agent and without. */
class StretchIT {
    private static final Jdk JDK = Jdk.all().get(0);

    @TempDir
    static Path folder;

    private static Path file;
    private static String from;
    private static String to;

    /** A task dies and another hangs. Chunks later come three batches, and it prints the times between them. */
    public static final class Program {
        private static final CountDownLatch HANGS = new CountDownLatch(1);

        public static void main(String[] args) throws Exception {
            ScheduledExecutorService pool = pool("batches");
            Future<?> dying = pool.scheduleAtFixedRate(() -> Integer.parseInt("no"), 0, 1, MILLISECONDS);
            ScheduledExecutorService held = pool("held");
            held.execute(Program::hang);
            held.schedule(() -> {}, 1, MILLISECONDS);
            HANGS.await();
            while (!dying.isDone()) {
                Thread.sleep(1);
            }
            for (int chunk = 0; chunk < 2; chunk++) {
                Thread.sleep(1_700);
                Failing.newChunk();
            }
            for (int timers : new int[] {9_000, 300, 7_000}) {
                var fired = new CountDownLatch(timers);
                for (int i = 0; i < timers; i++) {
                    pool.schedule(fired::countDown, 0, MILLISECONDS);
                }
                pool.schedule(() -> {}, 1, HOURS).cancel(false);
                fired.await();
                Thread.sleep(50);
                System.out.println(Instant.now());
                Thread.sleep(50);
            }
        }

        private static void hang() {
            HANGS.countDown();
            while (true) {
                LockSupport.park();
            }
        }

        private static ScheduledExecutorService pool(String name) {
            return Executors.newScheduledThreadPool(1, task -> {
                var thread = new Thread(task, name);
                thread.setDaemon(true);
                return thread;
            });
        }
    }

    /** Three batches of failures, close together, and three of rejections, which are counted only once a second. */
    public static final class Failing {
        public static void main(String[] args) throws Exception {
            ScheduledExecutorService pool = Program.pool("failing");
            ScheduledExecutorService closed = Program.pool("closed");
            closed.shutdown();
            for (int count : new int[] {40, 7, 20}) {
                for (int i = 0; i < count; i++) {
                    pool.execute(() -> Integer.parseInt("no"));
                }
                pool.submit(() -> {}).get();
                Thread.sleep(50);
                System.out.println(Instant.now());
                Thread.sleep(50);
            }
            for (int count : new int[] {40, 12, 20}) {
                for (int i = 0; i < count; i++) {
                    try {
                        closed.execute(() -> {});
                    } catch (RejectedExecutionException expected) {
                        // The agent has counted it.
                    }
                }
                // The end of a chunk has all totals.
                newChunk();
                Thread.sleep(50);
                System.out.println(Instant.now());
                Thread.sleep(50);
            }
        }

        private static void newChunk() {
            try (var other = new Recording()) {
                other.start();
            }
        }
    }

    private static List<String> run(Class<?> program, String... flags) throws Exception {
        return Fork.java(JDK, List.of(flags), Fork.program(program))
                .succeeded()
                .out()
                .lines()
                .filter(line -> line.matches("\\d{4}-.*Z"))
                .toList();
    }

    @BeforeAll
    static void record() throws Exception {
        for (int attempt = 0; attempt == 0 || (attempt < 5 && !statisticsMatchTheEvents()); attempt++) {
            file = folder.resolve("run" + attempt + ".jfr");
            List<String> times = run(Program.class, Jars.agent("sample=1,record=" + file));
            from = times.get(0);
            to = times.get(1);
        }
    }

    /** Statistics that were read during a call may count it before its event, and then a stretch is off by that call. */
    private static boolean statisticsMatchTheEvents() throws Exception {
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        return events.stream()
                .filter(stats -> stats.getEventType().getName().equals("tickswap.SchedulerStats"))
                .allMatch(stats -> stats.getLong("added") == before(stats, "tickswap.TimerAdd", events)
                        && (!stats.getString("name").equals("batches")
                                || stats.getLong("fired") == before(stats, "tickswap.TimerFire", events))
                        && stats.getLong("cancelled") == before(stats, "tickswap.TimerCancel", events));
    }

    private static long before(RecordedEvent stats, String type, List<RecordedEvent> events) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(type)
                        && event.getLong("schedulerId") == stats.getLong("schedulerId")
                        && !event.getStartTime().isAfter(stats.getStartTime()))
                .count();
    }

    private static List<String> alarms(JsonNode report) {
        return Reports.alarms(report).stream()
                .map(finding -> finding.get("rule").asText())
                .toList();
    }

    @Test
    void totalsAreThoseOfTheStretchThoughNoStatisticsWereWrittenAtItsEnds() throws Exception {
        JsonNode report = Reports.json(file, "--from", from, "--to", to);

        assertThat(Reports.counts(report.get("totals"))).containsExactly(301L, 300L, 1L);
        assertThat(report.at("/skew/count").asLong()).isEqualTo(300);
        assertThat(report.at("/coverage/from").asText()).isEqualTo(from);
        assertThat(Reports.warnings(report)).isEmpty();
        assertThat(Reports.list(report.get("worstFires")))
                .isNotEmpty()
                .allSatisfy(fire -> assertThat(Instant.parse(fire.get("time").asText()))
                        .isBetween(Instant.parse(from), Instant.parse(to)));
    }

    @Test
    void failuresAndRejectionsAreThoseOfTheStretch() throws Exception {
        Path failing = folder.resolve("failing.jfr");
        List<String> times = run(Failing.class, Jars.agent("sample=1,record=" + failing));

        JsonNode failed = Reports.json(failing, "--from", times.get(0), "--to", times.get(1));
        assertThat(failed.at("/totals/failed").asLong()).isEqualTo(7);
        assertThat(failed.findValuesAsText("message"))
                .anyMatch(message -> message.contains("NumberFormatException 7 times"));

        JsonNode rejected = Reports.json(failing, "--from", times.get(3), "--to", times.get(4));
        assertThat(rejected.at("/totals/rejected").asLong()).isEqualTo(12);
        assertThat(rejected.at("/totals/failed").asLong()).isZero();
        assertThat(rejected.findValuesAsText("message"))
                .anyMatch(message -> message.contains("has rejected 12 tasks"))
                .noneMatch(message -> message.contains("NumberFormatException"));
    }

    @Test
    void aDeathAndAHangFromSkippedChunksStillCount() throws Exception {
        JsonNode report = Reports.json(file, "--from", from, "--to", to);

        assertThat(alarms(report)).contains("periodic-task-died", "stuck-task");
        for (JsonNode finding : Reports.alarms(report)) {
            Instant last = Instant.parse(finding.get("lastTime").asText());
            switch (finding.get("rule").asText()) {
                case "periodic-task-died" ->
                    assertThat(last).isBefore(Instant.parse(from).minusSeconds(3));
                case "stuck-task" ->
                    assertThat(last).isBetween(Instant.parse(to).minusMillis(1), Instant.parse(to));
                default -> assertThat(last).isBeforeOrEqualTo(Instant.parse(to));
            }
        }
    }

    @Test
    void chunksBeforeTheStretchAreNotRead() throws Exception {
        byte[] bytes = Files.readAllBytes(file);
        int metadata = (int) ByteBuffer.wrap(bytes).getLong(24);
        Arrays.fill(bytes, metadata, metadata + 200, (byte) 1);
        Path damaged = Files.write(folder.resolve("damaged.jfr"), bytes);

        assertThat(Reports.warnings(Reports.json(damaged))).anyMatch(warning -> warning.contains("is damaged"));
        assertThat(Reports.warnings(Reports.json(damaged, "--from", from))).isEmpty();
    }

    @Test
    void exportAndReplayTakeTheSameStretch() throws Exception {
        String rows = Fork.java(JDK, "-jar", Jars.ANALYZER, "export", file, "--from", from, "--to", to)
                .succeededQuietly()
                .out();
        assertThat(rows.lines().filter(row -> row.startsWith("tickswap.TimerFire")))
                .hasSize(300);

        JsonNode replay = Reports.parse(
                Fork.java(JDK, "-jar", Jars.ANALYZER, "replay", file, "--from", from, "--to", to, "--format=json"));
        assertThat(replay.findValue("operations").asLong()).isBetween(602L, 620L);
    }

    @Test
    void aTimeOutsideTheRecordingIsAnsweredWithItsSpan() {
        Fork.Result refused = Reports.run(file, "--from", "2h");
        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.err()).contains("--from 2h is after the end", file.getFileName() + " covers");
        assertThat(Reports.run(file, "--from", to, "--to", from).err()).contains("--from must be before --to");
        assertThat(Reports.run(file, "--from", "-2h").succeeded().out()).contains("is before the start");
    }

    @Test
    void aClockThatWasSetBackDoesNotShortenTheRecording() throws Exception {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        Path first = Files.write(folder.resolve("first.jfr"), Arrays.copyOf(bytes.array(), (int) bytes.getLong(8)));
        long durationNanos = Reports.json(first).get("durationNanos").asLong();
        // JFR holds its clock still after a step back.
        Files.write(first, Arrays.copyOf(bytes.putLong(40, 1).array(), (int) bytes.getLong(8)));

        assertThat(Reports.json(first).get("durationNanos").asLong())
                .isBetween(durationNanos - 500_000_000, durationNanos + 500_000_000);
    }

    @Test
    void theReportIsTheSameOnOneCoreAsOnMany() throws Exception {
        String one = onCores(1);

        assertThat(one).contains("\"fired\"");
        assertThat(onCores(8)).isEqualTo(one);
    }

    private static String onCores(int cores) throws Exception {
        return Fork.java(
                        JDK,
                        "-XX:ActiveProcessorCount=" + cores,
                        "-Xmx1g",
                        "-jar",
                        Jars.ANALYZER,
                        "report",
                        file,
                        "--format=json")
                .succeededQuietly()
                .out();
    }

    @Test
    void withoutTheAgentAHangIsCutToTheStretch() throws Exception {
        Path plain = folder.resolve("plain.jfr");
        run(Program.class, "-XX:StartFlightRecording=filename=" + plain);
        JsonNode report = Reports.json(plain, "--from", "-2s", "--to", "-1s");

        assertThat(report.get("durationNanos").asLong()).isEqualTo(1_000_000_000);
        assertThat(alarms(report)).contains("stuck-task");
        JsonNode stuck = Reports.alarms(report).get(0);
        Instant first = Instant.parse(stuck.get("firstTime").asText());
        assertThat(first).isEqualTo(report.at("/jvms/0/start").asText());
        assertThat(first.plusSeconds(1)).isEqualTo(stuck.get("lastTime").asText());
    }
}
