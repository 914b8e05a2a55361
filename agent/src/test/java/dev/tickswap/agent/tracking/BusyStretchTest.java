package dev.tickswap.agent.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BusyStretchTest {
    private static final TaskName JOB = new TaskName("job", Author.APPLICATION);
    private static final TaskName BEAT = new TaskName("beat", Author.APPLICATION);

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

    private Run run(TaskName task, long deadline, long start, long end) {
        // Across the wrap of the clock.
        long origin = Long.MAX_VALUE - 200;
        var run = new Run();
        run.skew = start - deadline;
        stretch.explain(run, origin + start);
        stretch.add(task, origin + start, origin + end);
        return run;
    }
}
