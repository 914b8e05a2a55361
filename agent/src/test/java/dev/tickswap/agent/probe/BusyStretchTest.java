package dev.tickswap.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BusyStretchTest {
    private static final TaskName JOB = new TaskName("job", CodeOrigin.APPLICATION);
    private static final TaskName BEAT = new TaskName("beat", CodeOrigin.APPLICATION);

    private final BusyStretch stretch = new BusyStretch();

    @Test
    void aRunThatFellDueWhileTheWorkerRestedWaitedForNothing() {
        run(JOB, 0, 0, 400);
        Run run = run(BEAT, 450, 460, 461);
        assertThat(run.busy).isZero();
        assertThat(run.blockedBy).isNull();
    }

    @Test
    void onlyThePartOfARunAfterTheDeadlineCounts() {
        run(JOB, 0, 0, 400);
        Run run = run(BEAT, 25, 403, 404);
        assertThat(run.busy).isEqualTo(375);
        assertThat(run.freeFor).isEqualTo(3);
        assertThat(run.blockedBy).isSameAs(JOB);
        assertThat(run.blockedFor).isEqualTo(375);
    }

    @Test
    void aRunWhoseStartWasMissedIsBlamedOnlySinceItWasSeen() {
        stretch.resume(JOB, at(300), at(400));
        Run run = run(BEAT, 25, 403, 404);
        assertThat(run.busy).isEqualTo(375);
        assertThat(run.blockedBy).isSameAs(JOB);
        assertThat(run.blockedFor).isEqualTo(100);
    }

    @Test
    void theLongRunStaysToBlameThroughACatchUp() {
        run(JOB, 0, 0, 400);
        for (int beat = 0; beat < 40; beat++) {
            Run run = run(BEAT, 5 + beat * 5, 400 + beat * 2, 402 + beat * 2);
            assertThat(run.blockedBy).isSameAs(JOB);
            assertThat(run.blockedFor).isEqualTo(395 - beat * 5);
            assertThat(run.busy).isEqualTo(run.skew);
        }
    }

    @Test
    void aLateWakeUpIsNotBlamedOnTheRunThatFollowedIt() {
        run(JOB, 0, 100, 110);
        assertThat(run(BEAT, 1, 110, 111).busy).isEqualTo(10);
    }

    /** Across the wrap of the clock. */
    private static long at(long nanos) {
        return Long.MAX_VALUE - 200 + nanos;
    }

    private Run run(TaskName task, long deadline, long start, long end) {
        var run = new Run();
        run.skew = start - deadline;
        stretch.explain(run, at(start));
        stretch.add(task, at(start), at(end));
        return run;
    }
}
