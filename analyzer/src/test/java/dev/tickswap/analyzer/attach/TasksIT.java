package dev.tickswap.analyzer.attach;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tickswap.analyzer.render.TaskListing;
import dev.tickswap.core.protocol.Request;
import dev.tickswap.core.protocol.TaskList;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TasksIT {
    private static final String EXPIRIES = "Expiry " + ScheduledServer.TIMEOUTS + " once in 2 h";

    @ParameterizedTest
    @MethodSource("dev.tickswap.testing.Jdk#all")
    void anIdleJvmWithoutTheAgentListsEveryKindAndStaysQuiet(Jdk jdk) throws Exception {
        try (Fork server = start(jdk)) {
            JsonNode list = tasks(server);

            hasTheQueues(list);
            assertThat(rows(list, "executor")).contains("Stuck 0 unknown running", "Beat 1 fixed-delay 3 h in 3 h");
            assertThat(rows(list, "netty-loop")).containsExactly("Billing 1 fixed-rate 12 h in 1 h");
            assertThat(rows(list, "netty-wheel")).containsExactly("expire 1 once in 2 h");
            assertThat(rows(list, "kafka")).containsExactly("Fetch 1 once in 2 h");
            assertThat(rows(list, "quartz"))
                    .containsExactlyInAnyOrder("Backup 1 fixed-rate 12 h in 1 h", "Flaky 1 fixed-rate 1 h in 1 h");
            assertThat(schedulers(list, "quartz").get(0).get("unlisted").asInt())
                    .isOne();
            assertThat(rows(list, "http-client")).singleElement().asString().endsWith(" 1 once in 2 h");
            if (jdk.feature() >= 25) {
                assertThat(rows(list, "fork-join")).containsExactly("Billing 1 fixed-rate 12 h in 1 h", EXPIRIES);
            }
            assertThat(list.get("dead")).isEmpty();
            assertThat(list.get("notes")).singleElement().asString().contains("Earlier runs and deaths left no trace");
            assertThat(Target.jcmd(server, "Thread.print")).doesNotContain("tickswap-sampler", "JFR Recorder");
            finish(server);
        }
    }

    @Test
    void anAgentFromTheStartKnowsRunsAndDeathsOnEveryEngine() throws Exception {
        try (Fork server = start(Jdk.current(), Jars.agent("engine=wheel,strict"))) {
            JsonNode list = tasks(server);

            hasTheQueues(list);
            assertThat(rows(list, "executor"))
                    .contains("Stuck 0 fixed-delay 1 h running", "Beat 1 fixed-delay 3 h in 3 h ok");
            assertThat(rows(list, "quartz")).contains("Flaky 1 fixed-rate 1 h in 1 h threw");
            assertThat(list.get("dead").findValuesAsText("cause"))
                    .containsExactlyInAnyOrder(
                            "threw java.lang.IllegalStateException",
                            "threw java.lang.IllegalStateException, which ended its Timer");
            assertThat(list.get("notes")).isEmpty();
            assertThat(tickswap("tasks", server.process().pid()))
                    .containsPattern("Broken +pool .* ago +threw IllegalStateException")
                    .containsPattern("Expiry +12,000 +once +- +in (2|1.9\\d?) h +in 5.3\\d* h")
                    .contains("It still holds 1 cancelled task.", "Not listed: 1 trigger", "threw ArithmeticException");

            try (TargetJvm jvm = Target.connect(server.process().pid())) {
                for (String engine : List.of("heap", "hashed-wheel", "tree", "list", "jdk")) {
                    jvm.call(new Request.Swap("engine=" + engine, "", false));
                    hasTheQueues(new ObjectMapper().readTree(new TaskListing(0, jvm.call(new Request.Tasks())).json()));
                }
            }
            finish(server);
        }
    }

    @Test
    void aFullReportNamesTheTasksThatNeverRanInIt(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Fork server = start(Jdk.current())) {
            assertThat(tickswap(
                            "report",
                            "--pid",
                            server.process().pid(),
                            "--duration",
                            "2s",
                            "--full",
                            "--top",
                            20,
                            "--save",
                            file))
                    .containsPattern("Billing +~?1 +12 h +(1 h|5\\d(.\\d)? min)")
                    .containsPattern("Backup +1 +12 h ")
                    .containsPattern("Fetch +1 +(2|1.9\\d?) h ")
                    .contains("estimates from a sample");
        }
        assertThat(new ObjectMapper()
                        .readTree(tickswap("report", file, "--format", "json"))
                        .get("waitingTasks"))
                .anySatisfy(task -> {
                    assertThat(task.get("name").asText()).endsWith("Billing");
                    assertThat(task.get("waiting").asLong()).isOne();
                    assertThat(Duration.ofNanos(task.get("periodNanos").asLong()))
                            .hasHours(12);
                });
        assertThat(tickswap("report", file, "--format", "html")).contains("Waiting task", "Backup");
    }

    @Test
    @Timeout(120)
    void aHeartbeatIsInEveryListWhereverItIsInItsTurn() throws Exception {
        try (Fork server = Target.start(Jdk.current(), Jars.agent("engine=wheel,strict"));
                TargetJvm jvm = Target.connect(server.process().pid())) {
            for (int whole = 0; whole < 200; ) {
                long startNanos = System.nanoTime();
                List<TaskList.Scheduler> both = jvm.call(new Request.Tasks()).schedulers();
                Duration took = Duration.ofNanos(System.nanoTime() - startNanos);
                assertThat(both).hasSize(2);
                if (both.stream()
                        .allMatch(one -> one.tasks().stream().anyMatch(group -> group.periodNanos() == 5_000_000))) {
                    whole++;
                } else {
                    // The agent gives up on a worker that gets no CPU for 200 ms. Load can only make this longer.
                    assertThat(took).as("the wait for a missing heartbeat").isGreaterThan(Duration.ofMillis(150));
                }
            }
        }
    }

    private static void hasTheQueues(JsonNode list) {
        assertThat(rows(list, "executor"))
                .contains("Billing 1 fixed-rate 12 h in 1 h", EXPIRIES)
                .hasSize(4);
        assertThat(rows(list, "timer")).containsExactly("Billing 1 fixed-delay 12 h in 1 h", EXPIRIES);
    }

    private static List<JsonNode> schedulers(JsonNode list, String kind) {
        return list.get("schedulers")
                .valueStream()
                .filter(one -> one.get("kind").asText().equals(kind))
                .toList();
    }

    /** Each group in words, with times to the nearest hour. */
    private static List<String> rows(JsonNode list, String kind) {
        Instant now = Instant.parse(list.get("time").asText());
        List<String> rows = new ArrayList<>();
        for (JsonNode scheduler : schedulers(list, kind)) {
            for (JsonNode task : scheduler.get("tasks")) {
                String row = task.get("name").asText().replaceAll(".*[$.]", "") + " " + task.get("waiting") + " "
                        + task.get("repeats").asText();
                if (task.hasNonNull("periodNanos")) {
                    row += " "
                            + Duration.ofNanos(task.get("periodNanos").asLong()).toHours() + " h";
                }
                if (task.hasNonNull("nextDueTime")) {
                    row += " in "
                            + Duration.between(
                                            now,
                                            Instant.parse(
                                                    task.get("nextDueTime").asText()))
                                    .plusMinutes(5)
                                    .toHours()
                            + " h";
                }
                rows.add(row
                        + (task.hasNonNull("outcome")
                                ? " " + task.get("outcome").asText()
                                : ""));
            }
        }
        return rows;
    }

    private static Fork start(Jdk jdk, String... flags) throws Exception {
        Fork server = Fork.startJava(
                jdk, List.of(flags), "-XX:+EnableDynamicAgentLoading", Fork.program(ScheduledServer.class));
        server.awaitOutput("ready");
        return server;
    }

    private static void finish(Fork server) throws Exception {
        server.send("exit");
        server.finish().succeededQuietly();
    }

    private static JsonNode tasks(Fork server) throws Exception {
        return new ObjectMapper().readTree(tickswap("tasks", server.process().pid(), "--format", "json"));
    }

    private static String tickswap(Object... arguments) throws Exception {
        return Fork.java(Jdk.current(), "-jar", Jars.ANALYZER, List.of(arguments))
                .succeeded()
                .out();
    }
}
