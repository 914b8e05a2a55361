package dev.tickswap.analyzer.findings;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static dev.tickswap.analyzer.findings.Severity.CRITICAL;
import static dev.tickswap.analyzer.findings.Severity.INFO;
import static dev.tickswap.analyzer.findings.Severity.WARNING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where each rule draws its lines. That the agent's events cross them is shown by {@code FindingsIT}. */
class FindingsTest {
    private final Script script = new Script(10 * SECOND);
    private final Script.Scheduler pool = script.scheduler("pool");

    private Finding only(String rule) {
        List<Finding> findings = Report.of(pool.finish()).findings();
        assertThat(findings).extracting(Finding::rule).containsExactly(rule);
        return findings.get(0);
    }

    private void punctualFires(int count) {
        for (int i = 0; i < count; i++) {
            pool.fire(SECOND + i * US, "com.example.Beat", 100 * US, 5 * US);
        }
    }

    @Test
    void theStallsOfABusyMachineRaiseNoWarning() {
        punctualFires(1_000);
        pool.fire(2 * SECOND, "com.example.Beat", 100 * US, 180 * MS);
        pool.fire(2_180 * MS, "com.example.Poll", 180 * MS, US, 10 * MS, "com.example.Beat");
        pool.fire(4 * SECOND, "com.example.Poll", 450 * MS, US, 10 * MS, null);
        script.collection(6 * SECOND, 150 * MS);
        pool.fire(6_150 * MS, "com.example.Beat", 150 * MS, US);
        Report report = Report.of(pool.finish());

        assertThat(report.findings()).isNotEmpty().extracting(Finding::severity).containsOnly(INFO);
        assertThat(report.diagnosis().get(0))
                .isEqualTo("Lateness of 450 ms on \"pool\" is unexplained. Nothing else calls for action.");
    }

    @ParameterizedTest
    @CsvSource({"25, WARNING", "3600000, INFO"})
    void aSlowTaskMattersBesideTheDelayOfTheTimerThatItHoldsUp(long delayMillis, Severity severity) {
        pool.add(SECOND, "com.example.Beat", delayMillis * MS).fire(2 * SECOND, "com.example.Export", US, 150 * MS);
        pool.fire(2_150 * MS, "com.example.Beat", 140 * MS, US, 0, "com.example.Export");
        Finding finding = only("blocked-by-task");

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.message()).contains("com.example.Beat waited up to 140 ms behind com.example.Export");
    }

    @Test
    void theDiagnosisSaysWhoWasHowLateBehindWhatAndThatNoEngineHelps() {
        punctualFires(10);
        pool.fire(2 * SECOND, "com.example.Export", US, 400 * MS);
        pool.fire(2_400 * MS, "com.example.Beat", 390 * MS, US, 0, "com.example.Export");

        assertThat(String.join(" ", Report.of(pool.finish()).diagnosis()))
                .startsWith("Export holds up the timers of \"pool\".")
                .contains("Beat on \"pool\": 390 ms late, behind Export", "Another engine would not");
    }

    @ParameterizedTest
    @CsvSource({"100, INFO", "500, WARNING"})
    void aBacklogOfShortRunsIsOverloadAndNoOneTasksFault(int runs, Severity severity) {
        for (int run = 0; run < runs; run++) {
            pool.fireBehindBacklog(SECOND + 5 * MS * run, "com.example.Expiry", 5 * MS * run, 5 * MS);
        }
        Finding finding = only("worker-overloaded");

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.message()).contains("com.example.Expiry: " + runs + " runs of 5 ms");
    }

    @Test
    void findingsFromASampleSaySoAndTheDiagnosisGivesTheExactMaximum() {
        pool.setup = Script.sampled(100);
        pool.fire(2 * SECOND, "com.example.Beat", 390 * MS, US, 0, "com.example.Export");
        pool.maxSkewNanos = 900 * MS;
        Report report = Report.of(pool.finish());

        assertThat(report.findings().get(0).message()).endsWith("estimates from 1 timer in 100.");
        assertThat(report.diagnosis().get(1)).contains("in the sample", "The worst of all ran 900 ms late.");
    }

    @Test
    void aBurstCountsOnlyTheRunsThatWereMade() {
        for (int run = 0; run < 7; run++) {
            pool.fire(2 * SECOND + run, "com.example.Beat", (400 - 25 * run) * MS, 1, 25 * MS, null);
        }
        List<Finding> findings = Report.of(pool.finish()).findings();

        assertThat(findings).extracting(Finding::rule).containsExactly("catch-up-burst", "unexplained-lateness");
        assertThat(findings.get(0).message()).contains("8 times back to back");
    }

    @ParameterizedTest
    @CsvSource({"0, false, WARNING", "5, false, CRITICAL", "5, true, INFO"})
    void aLongRunIsGraverWhileItStarvesOthers(long queued, boolean returns, Severity severity) {
        pool.depth = queued;
        for (int second = 1; second < 10; second++) {
            pool.running = new Event.Stats.Run("com.example.Fetch", 1, second * SECOND, "pool-1");
            pool.stats(second * SECOND);
        }
        pool.running = returns ? null : pool.running;

        assertThat(only("stuck-task").severity()).isEqualTo(severity);
    }

    @Test
    void aRunOfUnderThreeSecondsIsNotStuck() {
        pool.running = new Event.Stats.Run("com.example.Fetch", 1, 3 * SECOND - 1, "pool-1");

        assertThat(Report.of(pool.finish()).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"20000, 3600, WARNING", "20000, 1, INFO", "200000, 1, WARNING", "2000, 3600, INFO"})
    void cancelledTasksMatterByNumberAndByHowLongTheyStay(long held, long delaySeconds, Severity severity) {
        pool.add(SECOND, "com.example.Timeout", delaySeconds * SECOND).cancel(SECOND, "com.example.Timeout", true);
        pool.depth = held;
        pool.cancelledHeld = held;

        assertThat(only("cancelled-retained").severity()).isEqualTo(severity);
    }

    @Test
    void aDeathFromBeforeTheRecordingIsMarkedAndGivesTheRootCause() {
        pool.death(0, -60 * SECOND, "com.example.Poll", "java.lang.RuntimeException", "java.io.IOException");
        Finding finding = only("periodic-task-died");

        assertThat(finding.severity()).isEqualTo(CRITICAL);
        assertThat(finding.message()).contains("caused by java.io.IOException", "before the recording");
    }

    @Test
    void aPeriodicTaskInterruptedByShutdownIsNoAlarm() {
        pool.death(SECOND, SECOND, "com.example.Poll", "java.lang.RuntimeException", "java.lang.InterruptedException");
        pool.state = "terminated";

        assertThat(only("periodic-task-died").severity()).isEqualTo(INFO);
    }

    @Test
    void aDeadTimerIsFoundThoughItsFailureIsForgotten() {
        pool.kind = "timer";
        pool.state = "died";

        assertThat(only("timer-died").severity()).isEqualTo(CRITICAL);
    }

    @Test
    void aSiteThatShutsMostOfItsSchedulersDownDoesNotLeak() {
        for (int i = 0; i < 1_000; i++) {
            var connection = script.scheduler("connection-" + i);
            connection.state = i < 100 ? "running" : "terminated";
            connection.stats(SECOND);
        }

        assertThat(Report.of(script.analyze()).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2, 100, INFO", "8, 100, WARNING", "1, 600, WARNING"})
    void pausesWarnWhenFrequentOrVeryLong(int collections, long millis, Severity severity) {
        punctualFires(90);
        for (int i = 1; i <= collections; i++) {
            script.collection(i * SECOND, millis * MS);
            pool.fire(i * SECOND + millis * MS, "com.example.Beat", millis * MS, US);
        }

        assertThat(only("late-from-pauses").severity()).isEqualTo(severity);
    }

    @ParameterizedTest
    @CsvSource({"wall, -60, WARNING, 60 s back", "monotonic, 60, INFO, 60 s ahead"})
    void aClockStepMattersOnlyToATimerThatFollowsIt(String clock, long seconds, Severity severity, String jump) {
        pool.kind = "timer";
        pool.setup = Events.setup("heap", "heap", null, MS, null, "exact", "keep", clock, 1, false);
        pool.clockStep(SECOND, seconds * SECOND);
        Finding finding = only("clock-step");

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.message()).contains(jump);
    }

    @ParameterizedTest
    @CsvSource({
        "wheel, 3, 'tick=1ms,slots=4096/64/64/64'",
        "hashed-wheel, 60, 'tick=20ms,slots=4096'",
        "wheel, 999999999, 'tick=2000000ms,slots=4096/64/64/64'"
    })
    void theSuggestedWheelSpansTheDelaysAndTheAgentAcceptsIt(String engine, long delaySeconds, String options) {
        pool.setup = Events.setup(engine, engine, null, 10 * US, "8", "exact", "keep", "wall", 1, false);
        pool.add(SECOND, "com.example.Lease", delaySeconds * SECOND).cascade(SECOND, MS, 1, 50_000);

        assertThat(only("cascade-heavy").advice()).contains(options + " ");
        assertThatNoException().isThrownBy(() -> Options.parse("engine=" + engine + "," + options));
    }

    @ParameterizedTest
    @CsvSource({"1000000, WARNING", "20000, INFO"})
    void lockWaitsWarnOnlyOnABusyQueue(long calls, Severity severity) {
        pool.totals = new Totals(calls, 0, 0, 0, 0, 0, 0, 0, 5_000, 6 * SECOND);

        assertThat(only("queue-contention").severity()).isEqualTo(severity);
    }

    @ParameterizedTest
    @CsvSource({"jdk, 6, The engine may matter", "jdk, 0, engine is unlikely", "wheel, 6, engine is unlikely"})
    void lateWakeUpsBehindTheJdksContendedLockPointToTheWheel(String engine, long waitedSeconds, String verdict) {
        pool.setup = Events.setup(engine, engine, null, MS, null, "exact", "keep", "wall", 1, false);
        pool.totals = new Totals(1_000_000, 0, 0, 0, 0, 0, 0, 0, 5_000, waitedSeconds * SECOND);
        for (int beat = 0; beat < 20; beat++) {
            pool.fire(SECOND + beat * 100L * MS, "com.example.Beat", 60 * MS, US);
        }

        assertThat(String.join(" ", Report.of(pool.finish()).diagnosis())).contains(verdict);
    }

    @Test
    void aSchedulerThatDidNotGetItsEngineSaysWhy() {
        pool.setup =
                Events.setup("jdk", "wheel", "it is older than the agent", MS, null, "exact", "keep", "wall", 1, false);

        assertThat(only("engine-not-applied").message()).endsWith("ran on jdk, not wheel: it is older than the agent.");
        assertThat(only("engine-not-applied").advice()).contains("engine=jdk", "tickswap swap PID engine=wheel");
    }

    @Test
    void aFleetSharesAFindingAndNamesTheHostThatStandsOut() {
        var findings = new Findings();
        for (int host = 0; host < 100; host++) {
            findings.check(host(host, host == 7 ? 300 * MS : MS + host * US, host < 3));
        }

        assertThat(findings.all())
                .extracting(Finding::rule)
                .containsExactly("periodic-task-died", "unexplained-lateness", "host-outlier");
        assertThat(findings.all().get(1).message()).startsWith("Only in web-7");
        assertThat(findings.all().get(0).message()).startsWith("In 3 of 100 JVMs");
        assertThat(findings.all().get(2).severity()).isEqualTo(WARNING);
        assertThat(findings.all().get(2).message()).startsWith("web-7 (pid 4711) has a p99 skew of 300 ms");
    }

    private static Analysis host(int number, long skewNanos, boolean death) {
        var scheduler = new Script(10 * SECOND, "web-" + number, "17").scheduler("pool");
        for (int i = 0; i < 20; i++) {
            scheduler.fire(SECOND, "com.example.Beat", skewNanos, US);
        }
        return (death ? scheduler.death(SECOND, SECOND, "com.example.Poll", "Boom", "Boom") : scheduler).finish();
    }
}
