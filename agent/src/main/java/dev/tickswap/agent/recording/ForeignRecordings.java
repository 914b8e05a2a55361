package dev.tickswap.agent.recording;

import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.event.Sacrifice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps our events from filling the disk through a recording of the application's. They are thinned as JFR's repository
 * nears a third of the room, and left out past that, unless that recording's own bound is lower.
 *
 * <p>JFR's periodic thread calls it each second, so it must not take the lock of {@link Recordings}. While that has a
 * recording open, its budget applies instead.
 */
public final class ForeignRecordings implements Runnable {
    private static final int SECONDS_PER_LISTING = 5;

    private final SchedulerRegistry registry;

    /** Made at the first run, as it reads properties that {@code main} may be yet to set. */
    private @Nullable Repository known;

    private int seconds;
    private long roomBytes;
    private boolean told;

    public ForeignRecordings(SchedulerRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void run() {
        if (Recordings.isAnyOpen()) {
            seconds = 0;
            return;
        }
        Repository repository = known == null ? new Repository() : known;
        known = repository;
        boolean lists = seconds++ % SECONDS_PER_LISTING == 0;
        if (lists) {
            repository.refresh();
            roomBytes = repository.freeBytes() + repository.bytesAfter(List.of());
        }
        long usedBytes = Math.max(0, roomBytes - repository.freeBytes());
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
                        "tickswap: " + Sacrifice.THINNED.sentence("the recording in " + repository.folder()));
            }
        }
    }
}
