package dev.tickswap.analyzer.analysis;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickswap.analyzer.analysis.jvm.Pauses;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.core.event.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;

class PassTest {
    private final Script script = new Script(10 * SECOND);
    private final Script.Scheduler pool = script.scheduler("pool");

    @Test
    void percentilesAreWithinATenthOfAPercentAndTheExtremesExact() {
        for (int i = 1; i <= 10_000; i++) {
            pool.fire(SECOND + i, "Beat", i * US + 1, 5 * US);
        }
        Distribution skew = pool.finish().overall().skew();

        assertThat(skew.minNanos()).isEqualTo(US + 1);
        assertThat(skew.p50Nanos()).isCloseTo(5_000 * US, withinPercentage(0.1));
        assertThat(skew.p99Nanos()).isCloseTo(9_900 * US, withinPercentage(0.1));
        assertThat(skew.p999Nanos()).isCloseTo(9_990 * US, withinPercentage(0.1));
        assertThat(skew.maxNanos()).isEqualTo(10_000 * US + 1);
    }

    @Test
    void pausesAndCascadesExplainAFireWhateverTheirOrder() {
        pool.fire(2 * SECOND, "Beat", 100 * MS, US).cascade(2 * SECOND - 30 * MS, 20 * MS, 1, 256);
        script.collection(2 * SECOND - 90 * MS, 50 * MS);
        script.scheduler("other").cascade(2 * SECOND - 5 * MS, 5 * MS, 1, 256).stats(SECOND);
        Analysis analysis = pool.finish();

        assertThat(analysis.overall().causes()).isEqualTo(new Causes(0, 50 * MS, 0, 0, 20 * MS, 0, 0, 30 * MS, 0));
        assertThat(analysis.pauses()).isEqualTo(new Pauses(1, 50 * MS, 50 * MS, 50 * MS, "GC Pause", 0, 0));
    }

    @Test
    void cascadesBetweenShortRunsAreNotBlamedOnTheTasksButThoseDuringALongRunAre() {
        pool.cascade(2 * SECOND - 90 * MS, 80 * MS, 1, 256).fireBehindBacklog(2 * SECOND, "Beat", 100 * MS, MS);
        pool.cascade(4 * SECOND - 90 * MS, 80 * MS, 1, 256).fire(4 * SECOND, "Poll", 100 * MS, US, 0, "Export");
        SchedulerSummary scheduler = pool.finish().schedulers().get(0);

        assertThat(scheduler.task("Beat").orElseThrow().causes())
                .isEqualTo(new Causes(0, 0, 0, 20 * MS, 80 * MS, 0, 0, 0, 0));
        assertThat(scheduler.task("Poll").orElseThrow().causes())
                .isEqualTo(new Causes(0, 0, 0, 100 * MS, 0, 0, 0, 0, 0));
    }

    @Test
    void aTaskIsNotBlamedForAPauseDuringItsRun() {
        script.collection(2 * SECOND - 300 * MS, 290 * MS);
        pool.fire(2 * SECOND, "Beat", 300 * MS, US, 0, "Innocent");

        assertThat(pool.finish().schedulers().get(0).tasks().get(0).blockers())
                .containsExactly(new TaskSummary.Blocker("Innocent", 1, 10 * MS, 10 * MS));
    }

    @Test
    void cascadesAreCountedByLevel() {
        pool.add(SECOND, "Lease", SECOND).add(SECOND, "Lease", SECOND);
        pool.cascade(2 * SECOND, 10 * US, 2, 2).cascade(3 * SECOND, 30 * US, 1, 1);
        pool.cascade(4 * SECOND, 20 * US, 1, 1);
        Figures overall = pool.finish().overall();

        assertThat(overall.cascade().levels())
                .containsExactly(
                        new Cascades.Level(1, 2, 2, 50 * US, 30 * US), new Cascades.Level(2, 1, 2, 10 * US, 10 * US));
        assertThat(overall.cascade().totalNanos()).isEqualTo(60 * US);
        assertThat(overall.cascade().maxMoved()).isEqualTo(2);
        assertThat(overall.movesPerTimer()).isEqualTo(2);
    }

    @Test
    void aLateStartKeepsEarlierTotalsAndMarksThem() {
        pool.createdNanos = -60 * SECOND;
        pool.totals = Totals.of(500, 400, 30);
        pool.stats(0).add(SECOND, "Beat", MS).fire(2 * SECOND, "Beat", MS, US);
        Analysis analysis = pool.finish();

        assertThat(analysis.overall().totals()).isEqualTo(Totals.of(501, 401, 30));
        assertThat(analysis.overall().beforeRecording()).isEqualTo(Totals.of(500, 400, 30));
        assertThat(analysis.schedulers().get(0).createdBeforeRecording()).isEqualTo(1);
        assertThat(analysis.warnings()).isEmpty();
        assertThat(Report.of(analysis).coverage().statement()).contains("500 adds", "before the recording");
    }

    @Test
    void aDeathRepeatedInEveryChunkCountsOnce() {
        for (int chunk = 1; chunk <= 3; chunk++) {
            pool.death(chunk * SECOND, 500 * MS, "Poll", "Boom", "Boom").stats(chunk * SECOND);
            script.endChunk(chunk * SECOND);
        }

        assertThat(pool.finish().schedulers().get(0).incidents().deaths())
                .extracting(Incidents.Death::count)
                .containsExactly(1L);
    }

    @Test
    void totalsWithoutTheirEventsAreDisclosed() {
        pool.fire(SECOND, "Beat", MS, US);
        pool.totals = Totals.of(5_000, 5_000, 0);

        assertThat(pool.finish().warnings()).singleElement().asString().contains("only 1 of its 10,000");
    }

    @Test
    void aSampleThatStandsForFarLessThanTheTotalsIsDisclosed() {
        assertThat(warningsForASampleOf(500)).singleElement().asString().contains("about 50,000 timers");
    }

    @Test
    void aSampleThatIsSmallByChanceIsNot() {
        assertThat(warningsForASampleOf(900)).isEmpty();
    }

    private List<String> warningsForASampleOf(int adds) {
        pool.setup = Script.sampled(100);
        for (int add = 0; add < adds; add++) {
            pool.add(SECOND + add, "Timeout", SECOND);
        }
        pool.totals = Totals.of(100_000, 0, 0);
        return pool.finish().warnings();
    }

    @Test
    void aSampleScalesItsFiguresButKeepsTotalsAndMaximumExact() {
        pool.setup = Script.sampled(100);
        pool.fire(SECOND, "Beat", MS, US).fire(2 * SECOND, "Beat", 3 * MS, US);
        pool.totals = Totals.of(213, 213, 0);
        pool.maxSkewNanos = 77 * MS;
        Analysis analysis = pool.finish();

        assertThat(analysis.overall().totals().fired()).isEqualTo(213);
        assertThat(analysis.overall().skew().maxNanos()).isEqualTo(77 * MS);
        assertThat(analysis.overall().causes().totalNanos()).isEqualTo(400 * MS);
        assertThat(analysis.warnings()).isEmpty();
        assertThat(analysis.notes()).singleElement().asString().contains("sample=100", "estimates");
    }

    @Test
    void aWarmUpIsLeftOut() {
        script.cpu(0, 0).cpu(4 * SECOND, 4 * SECOND).cpu(6 * SECOND, 5 * SECOND).cpu(10 * SECOND, 6 * SECOND);
        script.collection(SECOND, 80 * MS);
        pool.fire(SECOND, "Beat", 900 * MS, US).stats(4 * SECOND).stats(6 * SECOND);
        pool.fire(7 * SECOND, "Beat", MS, US).stats(10 * SECOND);
        Analysis analysis = script.analyze(5 * SECOND);

        assertThat(analysis.overall().skew().maxNanos()).isEqualTo(MS);
        assertThat(analysis.overall().inRecording().fired()).isEqualTo(1);
        assertThat(analysis.pauses().gcNanos()).isZero();
        assertThat(analysis.cpuNanos()).isEqualTo(1_500 * MS);
        assertThat(analysis.durationNanos()).isEqualTo(5 * SECOND);
    }

    @Test
    void thousandsOfSchedulersAreGroupedByTheirSite() {
        for (int i = 0; i < 5_000; i++) {
            var client = script.scheduler("client-" + i);
            client.createdAt = "com.example.Client.open:7";
            client.state = "terminated";
            client.add(i * MS, "Retry", MS).fire(i * MS + MS, "Retry", US, US).stats(i * MS + MS);
            if (i % 500 == 0) {
                script.endChunk(i * MS);
            }
        }
        List<SchedulerSummary> schedulers = pool.finish().schedulers();

        assertThat(schedulers).extracting(SchedulerSummary::name).containsExactly("Client.open (many)", "pool");
        assertThat(schedulers.get(0).instances()).isEqualTo(5_000);
        assertThat(schedulers.get(0).figures().totals()).isEqualTo(Totals.of(5_000, 5_000, 0));
        assertThat(schedulers.get(0).figures().skew().count()).isEqualTo(5_000);
    }

    @Test
    void aFleetsPercentilesComeFromMergedHistograms() {
        var other = new Script(10 * SECOND, "web-2", "17.0.9").scheduler("pool");
        for (int i = 0; i < 900; i++) {
            pool.fire(SECOND, "Beat", MS, US);
        }
        for (int i = 0; i < 100; i++) {
            other.fire(SECOND, "Beat", 500 * MS, US);
        }
        Analysis fleet = Analysis.merge(List.of(pool.finish(), other.finish()));

        assertThat(fleet.overall().skew().p50Nanos()).isCloseTo(MS, withinPercentage(0.1));
        assertThat(fleet.overall().skew().p99Nanos()).isEqualTo(500 * MS);
        assertThat(fleet.schedulers()).extracting(SchedulerSummary::instances).containsExactly(2L);
    }

    @Test
    void jdk25SaysThatForkJoinPoolIsNotSeen() {
        assertThat(new Script(SECOND, "web-1", "25.0.1+8-LTS").analyze().notes())
                .singleElement()
                .asString()
                .contains("ForkJoinPool");
        assertThat(new Script(SECOND, "web-1", "21.0.5").analyze().notes()).isEmpty();
    }
}
