package dev.tickswap.agent.recording;

import static dev.tickswap.agent.recording.DiskBudget.MB;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskBudgetTest {
    private static final long ANY = Long.MAX_VALUE;

    @ParameterizedTest
    @ValueSource(longs = {12, 64, 1_000, 1_000_000})
    void theChunksAndTheirCopyTakeAtMostAThird(long megabytes) {
        DiskBudget budget = DiskBudget.of(megabytes * MB, 0, ANY, 0, 0);
        assertThat(2 * (budget.keepBytes() + budget.chunkBytes())).isBetween(megabytes * MB / 5, megabytes * MB / 3);
    }

    @Test
    void itThinsBeforeItDropsAndStopsIfDroppingFreesNothing() {
        DiskBudget fresh = DiskBudget.of(600 * MB, 0, ANY, 0, 0);
        assertThat(DiskBudget.of(600 * MB, fresh.keepBytes(), ANY, 0, 0).eventsPerSecond())
                .isBetween(1L, fresh.eventsPerSecond() / 100);
        assertThat(DiskBudget.of(600 * MB, 101 * MB, ANY, 0, 0).eventsPerSecond())
                .isZero();
    }

    @Test
    void besideTheApplicationsRecordingItCutsFewChunks() {
        assertThat(DiskBudget.of(13 * MB, 0, ANY, 0, ANY).chunkBytes()).isEqualTo(2 * MB);
        assertThat(DiskBudget.of(1_000 * MB, 0, ANY, MB, ANY).chunkBytes()).isEqualTo(2 * MB);
        assertThat(DiskBudget.of(1_000 * MB, 0, 2 * MB, 0, ANY).chunkBytes()).isLessThan(MB);
    }

    @Test
    void itPausesOnlyIfTheApplicationsRecordingKeepsAThirdAndCouldFillTheDisk() {
        assertThat(DiskBudget.of(60 * MB, 21 * MB, ANY, 0, 250 * MB).isOverdrawn())
                .isTrue();
        assertThat(DiskBudget.of(60 * MB, 19 * MB, ANY, 0, 250 * MB).isOverdrawn())
                .isFalse();
        assertThat(DiskBudget.of(60 * MB, 21 * MB, ANY, 0, 30 * MB).isOverdrawn())
                .isFalse();
        assertThat(DiskBudget.of(60 * MB, 21 * MB, ANY, 0, 0).isOverdrawn()).isFalse();
    }

    @Test
    void aCommandKeepsItsWholeThirdIfTheApplicationsRecordingHoldsItAnyway() {
        assertThat(DiskBudget.of(60 * MB, 0, ANY, 0, ANY).keepBytes()).isEqualTo(20 * MB);
        assertThat(DiskBudget.of(60 * MB, 0, 60 * MB, 0, ANY).keepBytes()).isLessThan(10 * MB);
    }

    @Test
    void theCopyMustFitToo() {
        DiskBudget budget = DiskBudget.of(1_000 * MB, 0, 4 * MB, 0, 0);
        assertThat(budget.keepBytes() + budget.chunkBytes()).isLessThan(4 * MB);
    }

    @Test
    void aBoundThatWasAskedForStandsInForTheThirdAsFarAsThereIsRoom() {
        assertThat(DiskBudget.of(100 * MB, 0, ANY, 25 * MB, 0).keepBytes()).isEqualTo(25 * MB);
        assertThat(DiskBudget.of(100 * MB, 0, ANY, 500 * MB, 0).keepBytes()).isLessThan(40 * MB);
    }
}
