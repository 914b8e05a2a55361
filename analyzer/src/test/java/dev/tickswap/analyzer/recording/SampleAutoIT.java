package dev.tickswap.analyzer.recording;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.attach.Target;
import dev.tickswap.core.event.Event;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SampleAutoIT {
    private static final int IDLE = 1_000;

    @TempDir
    Path folder;

    /** A heartbeat beside timeouts that are scheduled and cancelled 50,000 times a second, and many idle pools. */
    public static final class Server {
        static final List<ScheduledThreadPoolExecutor> KEPT = new ArrayList<>();

        static final class Timeout implements Runnable {
            @Override
            public void run() {}
        }

        /** For each line on its stdin it makes a recording of its own, of 20 beats, in the file of that name. */
        public static void main(String[] args) throws Exception {
            for (int i = 0; i < IDLE; i++) {
                KEPT.add(new ScheduledThreadPoolExecutor(1));
            }
            var pool = new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "busy"));
            pool.setRemoveOnCancelPolicy(true);
            var beats = new Semaphore(0);
            pool.scheduleAtFixedRate(
                    () -> {
                        for (int i = 0; i < 1_000; i++) {
                            pool.schedule(new Timeout(), 1, HOURS).cancel(false);
                        }
                        beats.release();
                    },
                    0,
                    20,
                    MILLISECONDS);
            var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            System.out.println("ready");
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                try (var own = new jdk.jfr.Recording()) {
                    if (line.endsWith("asking.jfr")) {
                        own.enable("tickswap.Agent");
                    }
                    own.start();
                    beats.drainPermits();
                    beats.acquire(20);
                    own.stop();
                    own.dump(Path.of(line));
                }
                System.out.println("did " + line);
            }
            System.exit(0);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void aCommandGetsASampleAndLeavesTheAgentQuiet(Jdk jdk) throws Exception {
        try (Fork server = Fork.startJava(jdk, List.of(), Fork.program(Server.class))) {
            server.awaitOutput("ready");
            Path saved = folder.resolve("saved.jfr");
            JsonNode report = report(server, "--duration", "3s", "--save", saved.toString());
            List<Event> events = read(saved);

            assertThat(report.at("/estimated").asBoolean()).isTrue();
            assertThat(report.get("warnings").toString()).doesNotContain("missing");
            var busy = of(events, Event.Stats.class).stream()
                    .filter(stats -> stats.totals().added() > 0)
                    .mapToLong(stats -> stats.totals().added())
                    .summaryStatistics();
            long exact = busy.getMax() - busy.getMin();
            assertThat(of(events, Event.Add.class)).hasSizeLessThan((int) exact / 2);
            assertThat(of(events, Event.Add.class).stream()
                            .mapToLong(Event.Add::weight)
                            .sum())
                    .isCloseTo(exact, withinPercentage(25));
            assertThat(of(events, Event.Fire.class)).isNotEmpty().allMatch(beat -> beat.weight() == 1);

            assertThat(RecordingFile.readAllEvents(record(server, "own.jfr")))
                    .noneMatch(event -> event.getEventType().getName().startsWith("tickswap."));
            assertThat(of(read(record(server, "asking.jfr")), Event.Fire.class)).isNotEmpty();
        }
    }

    @Test
    void aCommandCanNameItsSampleAndIdleSchedulersAreWrittenOnceAChunk() throws Exception {
        try (Fork server =
                Fork.startJava(Jdk.current(), List.of(Jars.agent("engine=jdk")), Fork.program(Server.class))) {
            server.awaitOutput("ready");
            Path saved = folder.resolve("saved.jfr");
            JsonNode all = report(server, "--duration", "2s", "--sample", "1", "--save", saved.toString());
            List<Event> events = read(saved);

            assertThat(all.at("/sample").asInt()).isEqualTo(1);
            assertThat(of(events, Event.Add.class)).isNotEmpty().allMatch(add -> add.weight() == 1);
            assertThat(of(events, Event.Stats.class).stream()
                            .filter(stats -> stats.totals().added() == 0)
                            .count())
                    .isEqualTo((long) IDLE * of(events, Event.ChunkStart.class).size());
            assertThat(report(server, "--duration", "1s", "--sample", "50")
                            .at("/sample")
                            .asInt())
                    .isEqualTo(50);
        }
    }

    private Path record(Fork server, String name) throws Exception {
        Target.tell(server, folder.resolve(name).toString());
        return folder.resolve(name);
    }

    private static JsonNode report(Fork server, String... options) throws Exception {
        List<Object> command = new ArrayList<>(List.of(
                "-jar",
                Jars.ANALYZER,
                "report",
                "--format",
                "json",
                "--pid",
                server.process().pid()));
        command.addAll(List.of(options));
        return new ObjectMapper()
                .readTree(
                        Fork.java(Jdk.current(), command.toArray()).succeeded().out());
    }

    private static List<Event> read(Path file) {
        List<Event> events = new ArrayList<>();
        Recordings.one(file).read(events::add);
        return events;
    }

    private static <E> List<E> of(List<Event> events, Class<E> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
