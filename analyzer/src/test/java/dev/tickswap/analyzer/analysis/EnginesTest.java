package dev.tickswap.analyzer.analysis;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.START;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;

class EnginesTest {
    private static final Setup JDK = Script.engine("jdk");

    private final Script script = new Script(10 * SECOND).format2(0);
    private final Script.Scheduler pool = script.scheduler("pool");

    private static Setup auto(long tick) {
        return Events.setup("wheel", "wheel", null, tick, "256/64", "exact", "keep", "wall", 1, false, true);
    }

    @Test
    void eachEngineHasItsOwnFiguresAndTheSchedulerHasTheirSum() {
        pool.setup = JDK;
        pool.depth = 900;
        pool.cancelledHeld = 800;
        pool.add(SECOND, "Beat", MS).fire(2 * SECOND, "Beat", 9 * MS, US).call(SECOND, "schedule", 900, 10);
        pool.swap(4 * SECOND, Script.WHEEL);
        pool.depth = 100;
        pool.cancelledHeld = 0;
        pool.fire(5 * SECOND, "Beat", MS, US).fire(6 * SECOND, "Beat", MS, US).cascade(5 * SECOND, US, 1, 7);
        pool.call(5 * SECOND, "schedule", 300, 10);
        Analysis analysis = pool.finish();

        assertThat(analysis.entries())
                .extracting(
                        entry -> entry.setup().engine(),
                        entry -> entry.figures().totals(),
                        entry -> entry.figures().skew().maxNanos(),
                        entry -> entry.figures().cascade().moved(),
                        entry -> entry.figures().callCost().perCallNanos(),
                        entry -> entry.figures().queue().peakCancelled(),
                        SchedulerSummary::current)
                .containsExactly(
                        tuple("jdk", Totals.of(1, 1, 0), 9 * MS, 0L, 900L, 800L, false),
                        tuple("wheel", Totals.of(0, 2, 0), MS, 7L, 300L, 0L, true));
        SchedulerSummary whole = analysis.schedulers().get(0);
        assertThat(analysis.schedulers()).hasSize(1);
        assertThat(whole.instances()).isEqualTo(1);
        assertThat(whole.setup().engine()).isEqualTo("wheel");
        assertThat(whole.task("Beat").orElseThrow().fired()).isEqualTo(3);
        assertThat(analysis.overall().totals()).isEqualTo(Totals.of(1, 3, 0));
        assertThat(analysis.overall().queue().last()).isEqualTo(100);
        assertThat(analysis.engineChanges())
                .extracting(EngineChange::offsetNanos, EngineChange::scheduler, EngineChange::engine)
                .containsExactly(tuple(4 * SECOND, "pool", "wheel"));
    }

    @Test
    void anEngineThatComesBackIsOneEntryAndItsAbsenceIsNoPartOfAPeriod() {
        pool.setup = Events.setup("jdk", "wheel", "older than the agent", MS, null, "exact", "keep", "wall", 1, false);
        for (int run = 0; run < 90; run++) {
            long time = 50 * MS + run * 100L * MS;
            if (run == 20 || run == 60) {
                pool.swap(time - MS, run == 20 ? Script.WHEEL : JDK);
                script.endChunk(time - US);
            }
            pool.totals = pool.totals.plus(Totals.of(0, 1, 0));
            script.event(Events.fire(START + time, pool.id, 1, "Beat", US, US, 100 * MS, true, 0, 0, null, 0, 0, 0));
        }
        List<SchedulerSummary> entries = pool.finish().entries();

        assertThat(entries)
                .extracting(
                        entry -> entry.setup().engine(),
                        entry -> entry.figures().totals().fired(),
                        entry -> entry.figures().skew().count(),
                        entry -> entry.tenure().durationNanos(),
                        entry -> entry.tasks().get(0).period().realNanos(),
                        SchedulerSummary::instances)
                .containsExactly(
                        tuple("jdk", 50L, 50L, 6 * SECOND, 100 * MS, 1L),
                        tuple("wheel", 40L, 40L, 4 * SECOND, 100 * MS, 1L));
    }

    @Test
    void whatCameBeforeTheRecordingOrTheEndOfAWarmUpIsDividedToo() {
        pool.setup = JDK;
        pool.createdNanos = -SECOND;
        pool.totals = Totals.of(100, 0, 0);
        pool.stats(0).add(SECOND, "Beat", MS).swap(2 * SECOND, Script.WHEEL);
        pool.add(3 * SECOND, "Beat", MS)
                .stats(4 * SECOND)
                .add(5 * SECOND, "Beat", MS)
                .stats(10 * SECOND);

        assertThat(script.analyze().entries())
                .extracting(entry -> entry.figures().inRecording().added())
                .containsExactly(1L, 2L);
        assertThat(script.analyze(4 * SECOND).entries())
                .extracting(entry -> entry.figures().inRecording().added())
                .containsExactly(0L, 1L);
    }

    @Test
    void aTickThatFitsItselfStaysOneEngineAcrossAFleet() {
        pool.setup = auto(MS);
        pool.fire(SECOND, "Beat", MS, US).stats(2 * SECOND);
        script.endChunk(2 * SECOND);
        pool.setup = auto(8 * MS);
        pool.fire(3 * SECOND, "Beat", MS, US);
        var other = new Script(10 * SECOND).scheduler("pool");
        other.setup = auto(2 * MS);

        assertThat(Analysis.merge(List.of(pool.finish(), other.finish())).entries())
                .extracting(
                        SchedulerSummary::instances,
                        entry -> entry.figures().skew().count())
                .containsExactly(tuple(2L, 2L));
    }

    @Test
    void aFleetInWhichOneJvmWasSwappedKeepsTheEnginesApart() {
        pool.setup = JDK;
        pool.fire(SECOND, "Beat", MS, US).swap(2 * SECOND, Script.WHEEL).fire(3 * SECOND, "Beat", MS, US);
        var other = new Script(10 * SECOND).scheduler("pool").fire(SECOND, "Beat", MS, US);
        Analysis fleet = Analysis.merge(List.of(pool.finish(), other.finish()));

        assertThat(fleet.schedulers()).extracting(SchedulerSummary::instances).containsExactly(2L);
        assertThat(fleet.entries())
                .extracting(
                        entry -> entry.setup().engine(),
                        entry -> entry.figures().totals().fired())
                .containsExactlyInAnyOrder(tuple("jdk", 1L), tuple("wheel", 2L));
    }

    @Test
    void rulesSeeOneSchedulerHoweverOftenItWasSwapped() {
        for (int slice = 1; slice < 90; slice++) {
            pool.fire(slice * 100L * MS - MS, "Beat", 400 * MS, US, 0, "Export");
            pool.swap(slice * 100L * MS, Script.sampled(slice));
        }

        assertThat(Report.of(pool.finish()).everyFinding())
                .extracting(Finding::rule)
                .containsOnlyOnce("blocked-by-task")
                .doesNotContain("scheduler-leak");
    }

    @Test
    void onePauseInATimedCallDoesNotMoveTheCallCost() {
        for (int call = 0; call < 500; call++) {
            pool.call(SECOND, "schedule", 600, 30).call(SECOND, "cancel", 200, 10);
        }
        pool.call(SECOND, "schedule", 80 * MS, 30);
        CallCosts costs = pool.finish().overall().callCost();

        assertThat(costs.perCallNanos()).isEqualTo(500);
        assertThat(costs.calls()).isEqualTo(20_030);
    }
}
