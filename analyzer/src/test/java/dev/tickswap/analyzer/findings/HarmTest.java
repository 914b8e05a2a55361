package dev.tickswap.analyzer.findings;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.START;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.analyzer.analysis.Script;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.analyzer.render.ReportScreen;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Severity follows harm. Each fault stands beside something sound that resembles it. */
class HarmTest {
    private static final String TASK = "com.example.Job";

    private final Script script = new Script(10 * SECOND);
    private final Script.Scheduler pool = script.scheduler("pool");

    private List<String> warnings() {
        return Report.of(pool.finish()).findings().stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .map(finding -> finding.rule() + ": " + finding.message() + " " + finding.advice())
                .toList();
    }

    private void assertWarns(boolean expected, String... texts) {
        if (expected) {
            assertThat(warnings()).singleElement().asString().contains(texts);
        } else {
            assertThat(warnings()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"4, 1500, 40, true", "1, 1500, 40, false", "4, 60000, 40, false", "4, 1500, 1, false"})
    void aBacklogOfWorkWarnsIfItRecursAndIsLongBesideTheDelay(
            int rounds, long delayMillis, long runMillis, boolean warns) {
        for (long round = 0; round < rounds; round++) {
            pool.add(0, TASK, delayMillis * MS);
            for (long run = 0; run < 15; run++) {
                pool.fireBehindBacklog(round * 1_500 * MS + run * 40 * MS, TASK, run * 40 * MS, runMillis * MS);
            }
        }

        assertWarns(warns, "worker-overloaded", "4 spells, for 22% of the time");
        assertThat(Report.of(pool.finish()).diagnosis().get(0)).startsWith("\"pool\" has more work");
    }

    @ParameterizedTest
    @CsvSource({
        "3, java.util.zip.Deflater.deflate, true",
        "1, java.lang.Thread.sleep, true",
        "1, java.lang.ClassLoader.defineClass1, false"
    })
    void aLoopsOtherWorkWarnsIfItRecursOrBlocks(int holds, String top, boolean warns) {
        pool.kind = "netty-loop";
        var stack =
                new EvidenceEvent.Stack("loop-1", "com.example.Log.read:9", "com.example.Log.lookUp:4", List.of(top));
        var start = new EvidenceEvent.Stack("loop-1", null, null, List.of("io.netty.Codec.<clinit>()"));
        script.event(new EvidenceEvent.RunStack(START, pool.id, -1, Event.OTHER_WORK, true, 900 * MS, start));
        script.event(new EvidenceEvent.RunStack(START + SECOND, pool.id, -1, Event.OTHER_WORK, true, 400 * MS, stack));
        for (long hold = 1; hold <= holds; hold++) {
            for (long owed = 6; owed > 0; owed--) {
                pool.fire(2 * hold * SECOND - owed * US, TASK, owed * 100 * MS, US, 100 * MS, Event.OTHER_WORK);
            }
        }

        assertWarns(warns, "blocked-by-task", "Move the work in Log.lookUp:4 off the event loop");
    }

    @ParameterizedTest
    @CsvSource({"33, 67, true", "100, 99, true", "30000, 99, false", "0, 50, false"})
    void aTickIsTooCoarseOnlyBesideAShortDelay(long delayMillis, long waitMillis, boolean warns) {
        pool.kind = "netty-wheel";
        pool.setup = new Setup("own", "own", null, 100 * MS, "512", "tick", "keep", "wall", 1, false, false);
        for (long run = 0; run < 40; run++) {
            long time = run * 200 * MS;
            pool.add(time, TASK, delayMillis * MS);
            script.event(Events.fire(
                    START + time,
                    pool.id,
                    run,
                    TASK,
                    US,
                    waitMillis * MS,
                    0,
                    false,
                    0,
                    0,
                    null,
                    0,
                    waitMillis * MS,
                    0));
        }

        assertWarns(warns, "coarse-tick", "every 100 ms", "tickDuration");
    }

    @ParameterizedTest
    @CsvSource({"2, true", "1, false"})
    void twoRearmsInARunAreAStormIfThePaceRises(int growth, boolean warns) {
        for (long round = 0, runs = 1; round < 9; round++, runs *= growth) {
            for (long run = 0; run < runs; run++) {
                long time = round * SECOND + run * US;
                pool.fire(time, TASK, US, US).rearm(time, TASK, SECOND, 1).rearm(time, TASK, SECOND, 2);
            }
        }

        assertWarns(warns, "rearm-storm", "511 runs made 1,022 adds");
    }

    @ParameterizedTest
    @CsvSource({"false, true", "true, false"})
    void aDelayOfZeroIsAStormUnlessTheTaskRestsAgain(boolean rests, boolean warns) {
        pool.rearm(0, TASK, 500 * MS, 1);
        for (long run = 0; run < 300; run++) {
            pool.fire(SECOND + run * 10 * MS, TASK, US, 10 * MS).rearm(SECOND + run * 10 * MS, TASK, 0, 1);
        }
        if (rests) {
            pool.rearm(4 * SECOND, TASK, 500 * MS, 1);
        }

        assertWarns(warns, "rearm-storm", "delay of 0, 300 times");
    }

    @ParameterizedTest
    @CsvSource({"999, true", "1000, false"})
    void extraRunsAreRefiresIfTheDelayIsComputedAndNotASetPause(long delayMillis, boolean warns) {
        for (int second = 1; second <= 5; second++) {
            long time = second * SECOND;
            pool.rearm(time - 600 * US, TASK, 0, 1).rearm(time - 300 * US, TASK, 0, 1);
            pool.rearm(time, TASK, delayMillis * MS, 1);
        }

        assertWarns(warns, "rearm-storm", "15 times for 5 due times");
    }

    @Test
    void runsThatOnlyCatchUpWithAScheduleAreNoRefires() {
        for (long step = 1; step <= 20; step++) {
            boolean missed = step >= 10 && step < 13;
            pool.rearm((missed ? 13 : step) * 200 * MS, TASK, missed ? 0 : 199 * MS, 1);
        }

        assertWarns(false);
    }

    @ParameterizedTest
    @CsvSource({
        "netty-wheel, 400000, 0, true",
        "netty-wheel, 10000, 0, false",
        "executor, 1000, 0, true",
        "executor, 1000, 500, false"
    })
    void wakeUpsAreWasteIfTheyAreManyAndFarBeyondTheWork(String kind, long wakeups, long fired, boolean warns) {
        pool.kind = kind;
        pool.totals = new Totals(1, fired, 0, 0, 0, 0, 0, wakeups, 0, 0);

        assertWarns(warns, "idle-wakeups");
    }

    @ParameterizedTest
    @CsvSource({"100, true", "1, false"})
    void cancelsInADeepQueueWarnIfTheyTakeMuchOfTheTime(long costMicros, boolean warns) {
        pool.totals = Totals.of(20_000, 0, 20_000);
        pool.peakDepth = 20_000;
        pool.call(SECOND, "schedule", US, 20_000).call(SECOND, "cancel", costMicros * US, 20_000);

        assertWarns(warns, "slow-cancel", "100 us each");
    }

    @ParameterizedTest
    @CsvSource({
        "0, com.example.Job.run(), false",
        "0, java.lang.Thread.sleep(), true",
        "20, com.example.Job.run(), true",
        "20, com.example.Codec.<clinit>(), false"
    })
    void oneSlowRunIsNoAlarmIfTheTaskIsWarmingUp(long slowRun, String top, boolean warns) {
        var stack = new EvidenceEvent.Stack("pool-1", null, null, List.of(top));
        script.event(new EvidenceEvent.RunStack(START + SECOND, pool.id, 1, TASK, false, 300 * MS, stack));
        for (long run = 0; run < 40; run++) {
            pool.fire(run * 100 * MS, TASK, US, run == slowRun ? 400 * MS : US);
        }
        for (long owed = 8; owed > 0; owed--) {
            pool.fire(slowRun * 100 * MS + 400 * MS, "com.example.Beat", owed * 50 * MS, US, 50 * MS, TASK);
        }

        assertWarns(warns, "blocked-by-task");
        Report report = Report.of(pool.finish());
        assertThat(report.diagnosis().get(0)).startsWith("Job holds up the timers");
        assertThat(ReportScreen.render(report).replaceAll("\\s+", " "))
                .contains("It led to catch-up-burst. -> Unless every missed run");
    }

    @ParameterizedTest
    @CsvSource({"5, threw Boom 5 times", "3, threw Boom at least 3 times"})
    void aWrappersCountIsALowerLimitUnlessItHasEveryRun(long count, String text) {
        pool.repeat(0, TASK, 100 * MS, 100 * MS, 5);
        script.event(new EvidenceEvent.FailureTotal(
                START + SECOND, pool.id, TASK, "Boom", "Boom", count, 0, false, true, false, 0));

        assertWarns(true, text);
    }

    @ParameterizedTest
    @CsvSource({"500, false", "200, true"})
    void oneLongRunAmongHundredsIsNoAlarmButTwoAre(long every, boolean warns) {
        for (long run = 1; run < 600; run++) {
            pool.fire(run * 10 * MS, TASK, US, run % every == 0 ? 400 * MS : US);
        }
        pool.fire(every * 10 * MS + 400 * MS, "com.example.Beat", 390 * MS, US, 0, TASK);

        assertWarns(warns, "blocked-by-task");
    }

    @Test
    void aPoolWithoutDelaysGetsNoAdviceAboutTimeouts() {
        pool.add(SECOND, TASK, 0).totals = new Totals(1_000_000, 0, 0, 0, 0, 0, 0, 0, 5_000, 6 * SECOND);

        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("No task here has a delay")
                .doesNotContain("deadline");
    }

    @Test
    void aRejectedHandOffIsNotBlamedOnTheTask() {
        String rejected = "java.util.concurrent.RejectedExecutionException";
        script.event(new EvidenceEvent.FailureTotal(
                START + SECOND, pool.id, TASK, rejected, rejected, 17, 0, false, false, false, 0));

        assertThat(warnings())
                .singleElement()
                .asString()
                .contains("rejected 17 times", "full")
                .doesNotContain("Catch");
    }

    @Test
    void aJvmThatAFleetWouldWarnOfGetsNoAllClear() {
        for (long run = 0; run < 50; run++) {
            pool.fire(run * 150 * MS, TASK, run % 10 == 0 ? 110 * MS : US, US);
        }

        assertThat(Report.of(pool.finish()).diagnosis().get(0))
                .startsWith("The worst 1% of the fires on \"pool\" ran 110 ms late");
    }

    @Test
    void theCoverageNamesTheKindsTheTimeAndTheRulesThatLackedTheirEvents() {
        script.format2(0);
        pool.kind = "quartz";
        pool.fire(SECOND, TASK, US, US);

        assertThat(Report.of(pool.finish()).coverage().statement())
                .isEqualTo(
                        "Covers quartz schedulers from 2027-01-15 08:00:00 to 08:00:10 UTC."
                                + " Not checked, for lack of what newer agents record: timer-stopped, rearm-storm, slow-cancel.");
    }
}
