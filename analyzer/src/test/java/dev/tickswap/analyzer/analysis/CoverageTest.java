package dev.tickswap.analyzer.analysis;

import static dev.tickswap.analyzer.analysis.Script.MS;
import static dev.tickswap.analyzer.analysis.Script.SECOND;
import static dev.tickswap.analyzer.analysis.Script.START;
import static dev.tickswap.analyzer.analysis.Script.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.analysis.jvm.Unseen;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the figures cover: kinds, a focus, what is unseen, and what was lost. */
class CoverageTest {
    private final Script script = new Script(10 * SECOND).format2(0);
    private final Script.Scheduler pool = script.scheduler("jobs");
    private final Script.Scheduler loop = script.scheduler("event-loop");

    private void traffic() {
        loop.kind = "netty-loop";
        loop.createdAt = "com.example.Gateway.open:7";
        loop.depth = 50;
        pool.depth = 2;
        pool.add(SECOND, "com.example.Beat", SECOND).add(SECOND, "com.example.Export", MS);
        pool.fire(2 * SECOND, "com.example.Export", 2 * MS, 400 * MS);
        pool.fire(2_400 * MS, "com.example.Beat", 390 * MS, US, 0, "com.example.Export")
                .stats(3 * SECOND);
        for (int i = 0; i < 12; i++) {
            loop.fire(4 * SECOND, "com.example.Deadline", 700 * MS, US);
        }
        loop.stats(5 * SECOND);
    }

    @Test
    void overallIsExecutorsAndTimersWhileTheRestCoversEveryKind() {
        traffic();
        Analysis analysis = script.analyze();

        assertThat(analysis.overall().totals()).isEqualTo(Totals.of(2, 2, 0));
        assertThat(analysis.overall().skew().maxNanos()).isEqualTo(390 * MS);
        assertThat(analysis.overall().queue().peak()).isEqualTo(2);
        assertThat(analysis.allKinds().totals().fired()).isEqualTo(14);
        assertThat(analysis.allKinds().worstFires().get(0).scheduler()).isEqualTo("event-loop");
        assertThat(analysis.swappableShare()).isEqualTo(0.25);
        assertThat(Analysis.merge(List.of(analysis, analysis)))
                .extracting(
                        fleet -> fleet.overall().skew().count(),
                        fleet -> fleet.allKinds().skew().count())
                .containsExactly(4L, 28L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"EVENT-LOOP", " Gateway.open "})
    void aFocusOnSchedulersCoversWhatMatchesOfAnyKind(String text) {
        traffic();
        Analysis analysis = script.analyze(new Focus(text, ""));

        assertThat(analysis.schedulers()).extracting(SchedulerSummary::name).containsExactly("event-loop");
        assertThat(analysis.overall().totals().fired()).isEqualTo(12);
        assertThat(analysis.timeline().stream().mapToLong(Slice::depth).max()).hasValue(50);
        assertThat(Report.of(analysis).everyFinding()).extracting(Finding::rule).doesNotContain("blocked-by-task");
    }

    @Test
    void aFocusOnATaskHasItsFiguresAloneAndStillNamesWhatHeldItUp() {
        traffic();
        Analysis analysis = script.analyze(new Focus("", "beat"));

        assertThat(analysis.schedulers())
                .singleElement()
                .satisfies(jobs ->
                        assertThat(jobs.tasks()).extracting(TaskSummary::name).containsExactly("com.example.Beat"));
        assertThat(analysis.overall().totals()).isEqualTo(Totals.of(1, 1, 0));
        assertThat(analysis.overall().run().maxNanos()).isEqualTo(US);
        assertThat(analysis.timeline().stream().mapToLong(Slice::depth).max()).hasValue(2);
        assertThat(analysis.warnings()).isEmpty();
        assertThat(Report.of(analysis).findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("Export", "400 ms"));
    }

    @Test
    void aTaskThatNeverReturnsMatchesThoughItHasNoEvent() {
        pool.running = new Event.Stats.Run("com.example.Hung", 1, 5 * SECOND, "jobs-1");
        pool.stats(6 * SECOND);

        assertThat(Report.of(script.analyze(new Focus("", "Hung"))).everyFinding())
                .extracting(Finding::rule)
                .contains("stuck-task");
    }

    @Test
    void aFocusThatMatchesNothingIsAnErrorThatSaysWhatThereIs() {
        traffic();

        assertThatThrownBy(() -> Report.of(script.analyze(new Focus("billing", "Beat"))))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll("no scheduler has \"billing\"", "\"event-loop\", \"jobs\"");
        assertThatThrownBy(() -> Report.of(script.analyze(new Focus("jobs", "Deadline"))))
                .hasMessageContainingAll("has \"Deadline\" in its name", "Beat, Export");
    }

    @Test
    void unseenFacilitiesAreListedOnceAndAPlainProgramHasNone() {
        assertThat(pool.finish().unseen()).isEmpty();
        script.event(new Event.Unseen(START, "Akka's scheduler", "a thread"));
        script.event(new Event.Unseen(START + SECOND, "Akka's scheduler", "a class"));

        assertThat(script.analyze().unseen()).containsExactly(new Unseen("Akka's scheduler", "a thread"));
    }

    @Test
    void inFormat1ALibrarysClassIsTheEvidence() {
        var old = new Script(SECOND);
        var scheduler = old.scheduler("grpc");
        assertThat(scheduler.finish().unseen()).isEmpty();
        old.event(new Event.TaskSite(
                START, "com.example.Poll", "io.grpc.netty.shaded.io.grpc.netty.NettyServer.start:9"));

        assertThat(old.analyze().unseen()).extracting(Unseen::name).containsExactly("Netty's timers");
    }

    @Test
    void lostReportsAreAWarningAndOptionsWithoutEffectANote() {
        assertThat(pool.finish().warnings()).isEmpty();
        Analysis analysis =
                script.format2(3, "wake=spin has no effect under engine=jdk.").analyze();

        assertThat(analysis.warnings()).singleElement().asString().contains("lacks some counts and events", "3 times");
        assertThat(analysis.notes()).containsExactly("wake=spin has no effect under engine=jdk.");
    }
}
