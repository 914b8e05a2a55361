package dev.tickswap.analyzer.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tickswap.testing.Fork;
import dev.tickswap.testing.Jars;
import dev.tickswap.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The faults that show in what the agent's sampler sees, or in what does not happen. Each is one finding. */
class IncidentsIT {
    /** A busy machine can cause these beside any workload. */
    private static final List<String> OF_THE_MACHINE =
            List.of("process-stalled", "unexplained-lateness", "late-from-pauses", "catch-up-burst");

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', textBlock = """
            queue-stalled                       | wheel | none started.*LoggingPool.afterExecute                  | must not block
            task-overruns --api timer           | jdk   | Reporter.* period of 200 ms .* took longer              | period above
            task-failing                        | wheel | Poll.* threw java.lang.IllegalStateException 2 times    | read its Future
            periodic-duplicates                 | heap  | live copies of \\S*KeepAlive .*PeriodicDuplicates.perform | Schedule PeriodicDuplicates$KeepAlive once
            queue-growing --duration 5s         | jdk   | grew steadily .*Expire \\(scheduled at                   | Cancel QueueGrowing$Expire
            busy-polling                        | wheel | FlushBatch.* every 1 ms, and makes about .* a second    | longer period
            shutdown-delayed                    | wheel | had not terminated .*SessionEnd                         | setExecuteExistingDelayedTasksAfterShutdownPolicy(false)
            rejected-after-shutdown --api timer | wheel | shut down at \\S*close:\\d+, and has rejected 15 tasks    | Only the owner
            blocks-exit                         | wheel | main has ended, but thread "tally-reset"                | daemon
            worker-overloaded                   | wheel | Probe.* share one phase: .* every 900 ms                | random first delay
            idle-wakeups                        | wheel | "renewal".* wake-ups a second: .* for 0 fires           | core size of 1
            coarse-tick | wheel,wake=tick,tick=100ms | RenewLease.* delay of 30 ms, .* every 100 ms               | wake=exact
            slow-cancel --size 70000            | jdk   | 70,000 cancels took about                               | Drop that call
            """)
    void aWorkloadShowsItsFindingAndNoOther(String workload, String engine, String evidence, String advice)
            throws Exception {
        List<JsonNode> alarms = ownAlarms(sample("engine=" + engine, workload));

        assertThat(alarms).singleElement().satisfies(finding -> {
            assertThat(finding.get("rule").asText()).isEqualTo(workload.split(" ", 2)[0]);
            assertThat(finding.get("message").asText()).containsPattern(evidence);
            assertThat(finding.get("advice").asText()).contains(advice);
        });
    }

    @Test
    void soundUsesThatResembleThemHaveNoWarning() throws Exception {
        JsonNode report = sample("engine=wheel", "look-alikes");

        assertThat(report.get("schedulers")).hasSize(14);
        assertThat(ownAlarms(report)).isEmpty();
    }

    @Test
    void eachWrongWayToScheduleOneselfIsAStormOfItsOwn() throws Exception {
        assertThat(ownAlarms(sample("engine=wheel", "rearm-storm")))
                .filteredOn(finding -> finding.get("rule").asText().equals("rearm-storm"))
                .extracting(finding -> finding.get("message").asText())
                .satisfiesExactlyInAnyOrder(
                        message -> assertThat(message).contains("Reconnect", "more than once in a run"),
                        message -> assertThat(message).contains("Retry", "delay of 0", "had one before"),
                        message -> assertThat(message).contains("Sweep", "due times"));
    }

    @Test
    void oneLoopsCopiesAreDuplicatesIfTheyAreOneObject() throws Exception {
        assertThat(ownAlarms(record("engine=wheel", Fork.program(RegisteredTwice.class))))
                .singleElement()
                .satisfies(finding -> assertThat(finding.get("message").asText())
                        .contains("RegisteredTwice", "The very same object is registered 2 times"));
    }

    public static final class RegisteredTwice implements Runnable {
        @SuppressWarnings("FutureReturnValueIgnored")
        public static void main(String[] args) throws InterruptedException {
            var pool = Executors.newScheduledThreadPool(1);
            var task = new RegisteredTwice();
            for (int listener = 0; listener < 2; listener++) {
                pool.scheduleAtFixedRate(task, 60_000, 60_000, MILLISECONDS);
            }
            Thread.sleep(3_200);
            pool.shutdownNow();
        }

        @Override
        public void run() {}
    }

    @Test
    void aFrozenProcessIsNoFaultOfTheTaskThatWasRunning() throws Exception {
        JsonNode report = sample("engine=jdk", "process-stalled");

        assertThat(Reports.alarms(report))
                .anySatisfy(finding -> assertThat(finding.get("message").asText())
                        .contains("The whole process did not run", "no task is to blame"));
        assertThat(report.at("/causeNanos/stall").asLong()).isGreaterThan(1_000_000_000);
    }

    @Test
    void theJobThatBlocksTheOthersSurvivesSampling() throws Exception {
        JsonNode report = sample("sample=1000000", "blocked-by-task --duration 1500ms");

        assertThat(ownAlarms(report))
                .anySatisfy(finding ->
                        assertThat(finding.get("message").asText()).containsPattern("behind \\S*SlowExport"));
        assertThat(report.at("/outsideSample/fires").asLong()).isPositive();
        assertThat(report.at("/skew/count").asLong())
                .as("fires in the percentiles")
                .isZero();
    }

    @Test
    void theCodeThatRunsInsideATimeoutIsNamed() throws Exception {
        JsonNode report = record("engine=wheel", Fork.program(SlowStage.class));

        assertThat(ownAlarms(report)).anySatisfy(finding -> {
            assertThat(finding.get("rule").asText()).isEqualTo("blocked-by-task");
            assertThat(finding.get("message").asText()).containsPattern("behind \\S*SlowStage.fallBack");
            assertThat(finding.get("stack").toString()).contains("SlowStage.fallBack");
        });
    }

    @Test
    void aWheelThatFitsItselfMovesFewTimersAndRecordsItsChange() throws Exception {
        String workload = "cascade-heavy --time-scale 0.5 --duration 1s";
        JsonNode fixed = sample("tick=1ms", workload);
        JsonNode fitted = sample("tick=auto", workload);

        assertThat(fitted.at("/cascade/moved").asLong())
                .isLessThan(fixed.at("/cascade/moved").asLong() / 4);
        assertThat(fitted.get("engineChanges")).hasSizeBetween(1, 2);
        assertThat(fitted.get("schedulers")).hasSize(1);
    }

    /** One future's slow fallback runs on the thread that times all of them out. */
    public static final class SlowStage {
        private SlowStage() {}

        public static void main(String[] args) {
            var futures = new ArrayList<CompletableFuture<Integer>>();
            for (int round = 0; round < 3; round++) {
                var slow = new CompletableFuture<Integer>();
                futures.add(slow.exceptionally(SlowStage::fallBack));
                slow.orTimeout(20, MILLISECONDS);
                for (int other = 0; other < 5; other++) {
                    futures.add(new CompletableFuture<Integer>().completeOnTimeout(0, 100, MILLISECONDS));
                }
                futures.forEach(CompletableFuture::join);
            }
        }

        private static Integer fallBack(Throwable timeout) {
            try {
                Thread.sleep(800);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            return 0;
        }
    }

    private static List<JsonNode> ownAlarms(JsonNode report) {
        return Reports.alarms(report).stream()
                .filter(finding -> !OF_THE_MACHINE.contains(finding.get("rule").asText()))
                .toList();
    }

    private JsonNode sample(String options, String workload) throws Exception {
        var arguments = new ArrayList<>(List.of("-jar", Jars.SAMPLE_APP.toString()));
        arguments.addAll(List.of(workload.split(" ")));
        return record(options, arguments);
    }

    private JsonNode record(String options, List<String> arguments) throws Exception {
        Path recording = Files.createTempDirectory(folder, "run").resolve("run.jfr");
        Fork.java(Jdk.current(), Jars.agent(options + ",record=" + recording), arguments)
                .succeededQuietly();
        return Reports.json(recording);
    }
}
