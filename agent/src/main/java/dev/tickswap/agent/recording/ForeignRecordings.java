package dev.tickswap.agent.recording;

import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.event.Sacrifice;
import java.util.List;

/**
 * Keeps our events from filling the disk through a recording of the application's. They are thinned as JFR's repository
 * nears a third of the room, and left out past that, unless that recording's own bound is lower.
 *
 * <p>JFR's periodic thread calls it each second, so it must not take the lock of {@link Recordings}. While that has a
 * recording open, its budget applies instead.
 */
public final class ForeignRecordings implements Runnable {
    private static final int SECONDS_PER_LISTING = 5;

    private static final Repository REPOSITORY = new Repository();

    private static int seconds;
    private static long roomBytes;
    private static boolean told;

    private final SchedulerRegistry registry;

    public ForeignRecordings(SchedulerRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void run() {
        if (Recordings.isAnyOpen()) {
            seconds = 0;
            return;
        }
        boolean lists = seconds++ % SECONDS_PER_LISTING == 0;
        if (lists) {
            REPOSITORY.refresh();
            roomBytes = REPOSITORY.freeBytes() + REPOSITORY.bytesAfter(List.of());
        }
        long usedBytes = Math.max(0, roomBytes - REPOSITORY.freeBytes());
        long othersMaxBytes = OwnRecording.othersMaxBytes();
        // Twice the room, as the budget keeps half of the third for a copy.
        Recordings.limit(
                registry,
                othersMaxBytes <= roomBytes / 3
                        ? Long.MAX_VALUE
                        : DiskBudget.of(2 * roomBytes, usedBytes, Long.MAX_VALUE, 0, othersMaxBytes)
                                .eventsPerSecond());
        if (lists && registry.budgets().isThinningForLimit()) {
            OwnRecording.note(Sacrifice.THINNED);
            if (!told) {
                told = true;
                System.err.println(
                        "tickswap: " + Sacrifice.THINNED.sentence("the recording in " + REPOSITORY.folder()));
            }
        }
    }
}
