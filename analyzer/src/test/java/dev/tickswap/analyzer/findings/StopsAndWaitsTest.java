package dev.tickswap.analyzer.findings;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.START;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.EvidenceEvent.TimerStopped.Why;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Timers that stop, workers that wait for a CPU, and the agent's own pauses. */
class StopsAndWaitsTest {
    private static final String TASK = "com.example.Job";

    private final Script script = new Script(20 * SECOND);
    private final Script.Scheduler pool = script.scheduler("pool").fire(MS, TASK, US, US);

    @ParameterizedTest
    @CsvSource({
        "ERROR, 600, false, CRITICAL timer-stopped.*resetTriggerFromErrorState.*",
        "ERROR, 5000, true, INFO timer-stopped.*",
        "BLOCKED, 3000, false, CRITICAL timer-stopped.*listener.*",
        "SKIPPED, 3000, false, CRITICAL timer-stopped.*skips every run.*",
        "RUNNING, 2500, false, ''",
        "SKIPPED, 1000, false, ''",
        "SKIPPED, 5000, true, ''"
    })
    void aStopIsCriticalIfItLasts(Why reason, long millis, boolean over, String expected) {
        stop(10 * SECOND, reason, millis, over);

        assertThat(findings()).matches(expected);
    }

    @ParameterizedTest
    @CsvSource({"5000, ''", "9000, CRITICAL.*"})
    void aJobThatIsOftenSkippedForLongHasMoreTime(long millis, String expected) {
        stop(4 * SECOND, Why.SKIPPED, 3_000, true);
        stop(15 * SECOND, Why.SKIPPED, millis, false);

        assertThat(findings()).matches(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "Job.poll (via FluxInterval), reactor.core.Exceptions$OverflowException, onBackpressureDrop",
        "Job.poll (via ObservableInterval), java.io.IOException, retry()",
        "com.example.IntervalJob, java.lang.StackOverflowError, Catch and log"
    })
    void anIntervalThatDiesGetsItsOwnRemedy(String task, String exception, String remedy) {
        pool.death(SECOND, SECOND, task, exception, exception);

        assertThat(findings()).startsWith("CRITICAL periodic-task-died").contains(remedy);
    }

    @ParameterizedTest
    @CsvSource({
        "1500, 1400, WARNING waiting-for-cpu.*no CPU for 1.4 s.*",
        "1500, 20, WARNING unexplained-lateness.*did not lack a CPU.*",
        "10, 1, WARNING unexplained-lateness.*not measured.*"
    })
    void aWaitForACpuIsNamedOrRuledOutOnlyWhereItWasMeasured(long lateMillis, long waitMillis, String expected) {
        pool.fire(3 * SECOND, TASK, 1_500 * MS, US);
        script.event(new EvidenceEvent.CpuWait(START + 4 * SECOND, pool.id, lateMillis * MS, waitMillis * MS));

        assertThat(findings()).matches(expected);
    }

    @Test
    void aRunThatHangsIsCriticalIfItBlocksItsTrigger() {
        pool.running = new Event.Stats.Run(TASK, 1, 6 * SECOND, "worker");
        assertThat(findings()).startsWith("WARNING stuck-task");

        stop(19 * SECOND, Why.RUNNING, 5_000, false);

        assertThat(findings()).startsWith("CRITICAL stuck-task");
    }

    @ParameterizedTest
    @CsvSource({"1400, WARNING waiting-for-cpu.*", "20, WARNING queue-stalled.*the queue.s lock\\."})
    void aQueueThatStalledForLackOfACpuIsNotBlamedOnItsWorker(long waitMillis, String expected) {
        script.event(new EvidenceEvent.QueueStalled(
                START + 3 * SECOND, pool.id, 1_400 * MS, 1_400 * MS, 1, 1, 0, null, null));
        pool.fire(3_100 * MS, TASK, 1_500 * MS, US);
        script.event(new EvidenceEvent.CpuWait(START + 4 * SECOND, pool.id, 1_500 * MS, waitMillis * MS));

        assertThat(findings()).matches(expected);
    }

    @Test
    void aStallForLackOfACpuSaysSo() {
        script.event(new EvidenceEvent.Stall(START + SECOND, 400 * MS, EvidenceEvent.Stall.Reason.STARVED));

        assertThat(findings()).contains("process-stalled", "wait for a CPU").doesNotContain("debugger");
    }

    @ParameterizedTest
    @CsvSource({"900, INFO late-from-pauses: tickswap paused the JVM for 300 ms.*", "100, WARNING.*-Xlog:safepoint.*"})
    void onlyAPauseInsideAnEditOfTheAgentsIsCalledItsOwn(long editMillis, String expected) {
        script.event(new Event.OwnEdit(START + editMillis * MS, 500 * MS));
        script.event(new Event.Pause(START + SECOND, 300 * MS, false, "RedefineClasses"));
        pool.fire(1_300 * MS, TASK, 300 * MS, US);

        assertThat(findings()).matches(expected);
    }

    private void stop(long time, Why reason, long millis, boolean over) {
        script.event(new EvidenceEvent.TimerStopped(
                START + time, pool.id, 1, TASK, reason, null, 100 * MS, millis * MS, over));
    }

    private String findings() {
        return Report.of(pool.finish()).findings().stream()
                .map(finding -> finding.severity().name() + " " + finding.rule() + ": " + finding.message() + " "
                        + finding.advice())
                .collect(Collectors.joining("\n"));
    }
}
