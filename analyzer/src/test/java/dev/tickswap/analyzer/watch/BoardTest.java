package dev.tickswap.analyzer.watch;

import static dev.tickswap.analyzer.watch.Samples.MS;
import static dev.tickswap.analyzer.watch.Samples.SECOND;
import static dev.tickswap.analyzer.watch.Samples.WHEEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickswap.analyzer.recording.Event;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoardTest {
    private final Board board = new Board(Duration.ofSeconds(2));

    @Test
    void theFirstFrameComesAfterOneRoundAndTheRestAtTheInterval() {
        assertThat(board.frameIfDue()).isNull();
        assertThat(round(0)).isNull();
        assertThat(round(1).rows()).isEmpty();
        assertThat(round(2)).isNull();
        assertThat(round(3)).isNotNull();
    }

    @Test
    void ratesLeaveOutWhatHappenedBeforeTheWindow() {
        round(0, stats(0, 1, "running", 1_000_000));
        Frame.Row first = round(1, stats(1, 1, "running", 1_000_100)).rows().get(0);
        Frame.Row second = round(3, stats(3, 1, "running", 1_000_700)).rows().get(0);
        assertThat(List.of(first.addsPerSecond(), first.firesPerSecond(), second.addsPerSecond()))
                .containsExactly(100.0, 50.0, 300.0);
    }

    @Test
    void skewAndCascadeTimeBeginAfreshInEachFrame() {
        round(0, stats(0, 1, "running", 0));
        for (int skew = 1; skew <= 100; skew++) {
            board.see(new Event.Fire(MS, 1, skew, "Task", 0, skew * MS, 0, false, 0, 0, null, 0, 0, 0));
        }
        board.see(new Event.Cascade(MS, 1, 6 * MS, 1, 10));
        Frame.Row busy = round(2, stats(2, 1, "running", 200)).rows().get(0);
        assertThat(busy.skewP50Nanos()).isCloseTo(50 * MS, withinPercentage(0.2));
        assertThat(busy.skewP99Nanos()).isCloseTo(99 * MS, withinPercentage(0.2));
        assertThat(busy.cascadeNanosPerSecond()).isEqualTo(3 * MS);
        Frame.Row idle = round(4, stats(4, 1, "running", 200)).rows().get(0);
        assertThat(List.of(idle.skewCount(), idle.cascadeNanosPerSecond())).containsOnly(0L);
    }

    @Test
    void aSchedulerThatCameAndWentIsShownOnceWithAllItsWork() {
        round(0, stats(0, 7, "terminated", 999));
        board.see(new Event.Created(MS, 1, "executor", "unknown", "wheel"));
        assertThat(round(2, stats(1, 1, "terminated", 80)).rows())
                .extracting(Frame.Row::addsPerSecond)
                .containsExactly(40.0);
        assertThat(round(4, stats(4, 1, "terminated", 80), stats(4, 7, "terminated", 999))
                        .rows())
                .isEmpty();
    }

    @Test
    void troubleComesFirstAndThenTheBusiest() {
        var stuck = new Event.Stats.Run("Job", 1, 5 * SECOND, "pool-1");
        round(0, stats(0, 1, "running", 0), stats(0, 2, "running", 0), stats(0, 4, "died", 0));
        Frame frame = round(
                1,
                stats(1, 1, "running", 10),
                stats(1, 2, "running", 500),
                Samples.stats(SECOND, 3, "pool", "running", 0, WHEEL, stuck));
        assertThat(frame.rows()).extracting(row -> row.stats().schedulerId()).containsExactly(3L, 4L, 2L, 1L);
    }

    private Frame round(long second, Event.Stats... stats) {
        List.of(stats).forEach(board::see);
        board.see(new Event.ProcessCpu(second * SECOND, 0));
        return board.frameIfDue();
    }

    private static Event.Stats stats(long second, long id, String state, long added) {
        return Samples.stats(second * SECOND, id, "pool", state, added, WHEEL, null);
    }
}
