package dev.tickswap.analyzer.analysis;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.START;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickswap.analyzer.analysis.jvm.Stalls;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Events;
import dev.tickswap.core.event.Event;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who and what is blamed when the process stalls, the collector runs short, or only a sample is recorded. */
class BlameTest {
    private final Script script = new Script(10 * SECOND).format2(0);
    private final Script.Scheduler pool = script.scheduler("pool");

    @Test
    void aTaskThatTheProcessStalledInIsNotBlamed() {
        script.stall(SECOND + 10 * MS, 3_500 * MS).collection(2 * SECOND, 100 * MS);
        pool.fire(SECOND, "Work", 0, 3_540 * MS).fire(4_540 * MS, "Beat", 3_540 * MS, US, 0, "Work");
        pool.running = new Event.Stats.Run("Work", 1, 3_520 * MS, "pool-1");
        pool.stats(4_520 * MS).running = null;
        Analysis analysis = pool.finish();
        SchedulerSummary scheduler = analysis.schedulers().get(0);

        assertThat(scheduler.figures().causes()).isEqualTo(new Causes(0, 100 * MS, 3_400 * MS, 40 * MS, 0, 0, 0, 0, 0));
        assertThat(scheduler.task("Beat").orElseThrow().longestHoldNanos()).isEqualTo(40 * MS);
        assertThat(scheduler.task("Work").orElseThrow())
                .extracting(work -> work.run().maxNanos(), work -> work.ownRun().maxNanos())
                .containsExactly(3_540 * MS, 40 * MS);
        assertThat(scheduler.incidents().longRuns()).isEmpty();
        assertThat(analysis.stalls()).isEqualTo(new Stalls(1, 3_400 * MS, 3_400 * MS, SECOND + 10 * MS));
        assertThat(analysis.timeline().stream().mapToLong(Slice::stallNanos).sum())
                .isEqualTo(3_400 * MS);
    }

    @Test
    void anAllocationStallExplainsOnlyTheFiresOfItsThread() {
        script.event(new Event.AllocationStall(START + SECOND - 58 * MS, 57 * MS, 7));
        for (long thread : new long[] {7, 8}) {
            script.event(Events.fire(
                    START + SECOND,
                    pool.id,
                    thread,
                    "On" + thread,
                    US,
                    58 * MS,
                    0,
                    false,
                    0,
                    0,
                    null,
                    0,
                    0,
                    0,
                    0,
                    false,
                    thread));
        }
        SchedulerSummary scheduler = pool.finish().schedulers().get(0);

        assertThat(scheduler.task("On7").orElseThrow().causes())
                .isEqualTo(new Causes(0, 57 * MS, 0, 0, 0, 0, 0, MS, 57 * MS));
        assertThat(scheduler.task("On8").orElseThrow().causes().main()).isEqualTo(Cause.WAKE_UP);
    }

    @Test
    void firesOutsideTheSampleAreBlamedAndListedButEstimateNothing() {
        pool.setup = Script.sampled(100);
        pool.fire(SECOND, "Beat", MS, US);
        for (int run = 1; run <= 3; run++) {
            pool.fireOutsideSample(2L * run * SECOND, "Export", US, 400 * MS, null);
            pool.fireOutsideSample(2L * run * SECOND + 400 * MS, "Beat", 390 * MS, US, "Export");
        }
        Analysis analysis = pool.finish();
        Figures overall = analysis.overall();
        TaskSummary beat = analysis.schedulers().get(0).task("Beat").orElseThrow();

        assertThat(overall.skew().estimatedCount()).isEqualTo(100);
        assertThat(overall.skew().p999Nanos()).isCloseTo(MS, withinPercentage(0.1));
        assertThat(overall.causes().totalNanos()).isEqualTo(100 * MS);
        assertThat(overall.outsideSample().fires()).isEqualTo(6);
        assertThat(overall.run().maxNanos()).isEqualTo(400 * MS);
        assertThat(overall.worstFires().get(0).blockedBy()).isEqualTo("Export");
        assertThat(beat.fired()).isEqualTo(100);
        assertThat(beat.blockers()).containsExactly(new TaskSummary.Blocker("Export", 3, 1_170 * MS, 390 * MS));
        assertThat(Report.of(analysis).everyFinding()).extracting(Finding::rule).contains("blocked-by-task");
    }

    @Test
    void theRealPeriodIsMeasuredPerTimerWhateverTheOrderAndNumber() {
        for (int copy = 0; copy < 100; copy++) {
            pool.repeat(copy * MS, "Reporter", 200 * MS, 260 * MS, 20);
        }
        pool.repeat(0, "Once", SECOND, SECOND, 1);
        SchedulerSummary scheduler = pool.finish().schedulers().get(0);

        assertThat(scheduler.task("Reporter").orElseThrow().period())
                .extracting(Period::askedNanos, Period::realNanos)
                .containsExactly(200 * MS, 260 * MS);
        assertThat(scheduler.task("Once").orElseThrow().period()).isNull();
    }

    @Test
    void aSliceNamesItsLatestFireAndKnowsWhenDepthWasNotSampled() {
        pool.fire(2 * SECOND, "Beat", 390 * MS, US, 0, "Export").fire(2 * SECOND + MS, "Poll", MS, US);
        pool.depth = 7_400;
        pool.stats(SECOND).depth = 0;
        List<Slice> slices = pool.finish().timeline();

        assertThat(slices.get((int) (2 * SECOND / slices.get(0).widthNanos())).latest())
                .extracting(LateFire::task, LateFire::blockedBy, LateFire::blockedForNanos, LateFire::jvm)
                .containsExactly("Beat", "Export", 390 * MS, "web-1 (pid 4711)");
        assertThat(slices).allMatch(slice -> slice.depthKnown() == (slice.offsetNanos() >= SECOND));
        assertThat(slices.get(0).peakDepth()).isEqualTo(7_400);
    }
}
