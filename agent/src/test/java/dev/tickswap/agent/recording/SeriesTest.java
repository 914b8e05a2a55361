package dev.tickswap.agent.recording;

import static dev.tickswap.agent.recording.DiskBudget.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickswap.agent.probe.EventBudgets;
import org.junit.jupiter.api.Test;

class SeriesTest {
    private static final int SLICES = 22;
    private static final int SECONDS = 6;

    @Test
    void allSlicesTogetherTakeAtMostAThirdOfTheFreeSpace() {
        assertThat(spent(64 * MB, 250 * MB)).isBetween(16 * MB, 64 * MB / 3);
    }

    @Test
    void theyLeaveHalfOfTheApplicationsRecording() {
        assertThat(spent(10_000 * MB, 40 * MB)).isBetween(16 * MB, 20 * MB);
    }

    @Test
    void withRoomNothingIsThinned() {
        Series series = new Series(SLICES, SECONDS * 1000, 10_000 * MB, 250 * MB);
        series.next(10_000 * MB);
        assertThat(series.eventsPerSecond()).isGreaterThan(EventBudgets.AUTO_PER_SECOND);
    }

    @Test
    void slicesThatCannotFitAreRefused() {
        assertThatThrownBy(() -> new Series(SLICES, 1000, 30 * MB, 250 * MB))
                .hasMessageContainingAll("13 MB", "30 MB", "--runs");
        assertThatThrownBy(() -> new Series(SLICES, 1000, 60 * MB, 250 * MB).next(40 * MB))
                .hasMessageContaining("a third");
    }

    /** Each slice writes all that it may. */
    private static long spent(long freeBytes, long othersMaxBytes) {
        Series series = new Series(SLICES, SECONDS * 1000, freeBytes, othersMaxBytes);
        long spent = 0;
        for (int slice = 0; slice < SLICES; slice++) {
            series.next(freeBytes - spent);
            spent += 600 * 1024 + series.eventsPerSecond() * SECONDS * DiskBudget.EVENT_BYTES;
        }
        return spent;
    }
}
