package dev.tickswap.agent.recording;

import static dev.tickswap.agent.recording.DiskBudget.MB;

import dev.tickswap.agent.internals.Descriptors;
import dev.tickswap.agent.internals.Housekeeper;
import dev.tickswap.agent.jfr.ExitHook;
import dev.tickswap.agent.jfr.JfrInternals;
import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.agent.jfr.PeriodicThread;
import dev.tickswap.agent.probe.EventBudgets;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.recording.OpenRecording.Wish;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.event.Sacrifice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The owner of every recording of ours, for {@code record} and for all commands.
 *
 * <p>JFR ends the JVM when it cannot write or open a chunk. So this class looks before a recording starts, and ten times
 * a second while one runs. It also does the flushing and the cutting of chunks that JFR would do without looking.
 *
 * <ul>
 *   <li>As a recording nears its {@link DiskBudget}, it is thinned, and then loses its oldest chunks.
 *   <li>When the disk is full all the same, the {@link Reserve} is given up and the recordings stop. They start again
 *       when there is room.
 *   <li>Without a free descriptor no chunk is cut and no recording ends. Per-timer events stop once a cut is overdue,
 *       and all events before JFR would cut by itself.
 * </ul>
 *
 * <p>Its lock comes before JFR's, and no thread of the application takes it.
 */
public final class Recordings implements Housekeeper.Chore {
    private static final long LEAST_FREE_BYTES = 12 * MB;
    private static final long LEAST_FILE_BYTES = 2 * MB;
    private static final long FULL_BYTES = 2 * MB;
    private static final long MUTE_BYTES = 11 * MB;

    /** A limit costs each event an atomic operation, and a rate above this cannot fill the room between two looks. */
    private static final long UNLIMITED_EVENTS = 2_000_000;

    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long TURN_NANOS = SECOND / 10;
    private static final long LISTING_NANOS = 5 * SECOND;
    /** How long an exit waits for a command to take its recording. */
    private static final long SENDING_NANOS = 10 * SECOND;

    private final List<OpenRecording> open = new ArrayList<>();
    private final Repository repository = new Repository();
    private final Reserve reserve = new Reserve();
    private final long fileSizeLimit = Repository.fileSizeLimit();
    private @Nullable ExitHook exit;
    private @Nullable PeriodicThread periodic;
    private long cutNanos;
    private long flushNanos;
    private long listedNanos;
    private long listedBytes;
    private boolean cutIsDue;
    private long eventsPerSecond;
    private boolean paused;
    private boolean muted;

    public static boolean hasJfr() {
        return ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    }

    /**
     * Changes nothing, and does not start JFR.
     *
     * @throws OptionException if a recording could harm the JVM now
     */
    public synchronized void requireRoom() {
        long free = repository.freeBytes();
        if (!hasJfr()) {
            throw new OptionException("a recording needs the module jdk.jfr, which this runtime lacks");
        } else if (free < LEAST_FREE_BYTES) {
            throw new OptionException("a recording needs " + LEAST_FREE_BYTES / MB + " MB of free space in "
                    + repository.folder() + ", which has " + free / MB + " MB");
        } else if (fileSizeLimit < LEAST_FILE_BYTES) {
            throw new OptionException("a recording needs files of " + LEAST_FILE_BYTES / MB
                    + " MB, and the JVM's file size limit is " + fileSizeLimit / 1024 + " KB");
        } else if (!Descriptors.areFree()) {
            throw new OptionException("a recording needs file descriptors, and the JVM has none free");
        }
    }

    /**
     * Starts a recording.
     *
     * @param name {@code tickswap}, or a name that starts with {@code tickswap-}
     * @param sample see {@link OwnRecording}
     * @param maxBytes 0 for a third of the free space
     * @param maxAgeNanos 0 for any age
     * @throws OptionException if it cannot start
     */
    public synchronized OpenRecording start(
            String name, String sample, long maxBytes, long maxAgeNanos, Destination destination) {
        requireRoom();
        OpenRecording recording = null;
        try {
            // First, as it also finds a folder that cannot be written, or a quota.
            reserve.take(repository.folder());
            Housekeeper.add(this);
            if (exit == null) {
                exit = new ExitHook(this::canCut, this::saveSoFar, this::endAtExit);
                periodic = new PeriodicThread();
            }
            repository.refresh();
            recording = new OpenRecording(name, sample, maxBytes, maxAgeNanos, destination, repository.chunks());
            recording.jfr.start();
            open.add(recording);
        } catch (IOException | IllegalStateException e) {
            throw new OptionException("JFR cannot record in " + repository.folder() + " (" + e + ")");
        } finally {
            if (recording != null && !open.contains(recording)) {
                recording.jfr.close();
            }
            tidy();
        }
        cutNanos = System.nanoTime();
        flushNanos = cutNanos;
        repository.refresh();
        applyBudgets(cutNanos);
        limitEvents(eventsPerSecond);
        return recording;
    }

    /** JFR's folder, once a recording has started. */
    public synchronized String repository() {
        return repository.folder().getPath();
    }

    /** Ends a recording, now or as soon as a descriptor is free. */
    public synchronized void end(OpenRecording recording, boolean save) {
        recording.wish(save ? Wish.SAVE : Wish.DISCARD);
        endThoseThatAreDue();
    }

    /** Ends and saves every recording now. */
    public synchronized void endAll() {
        reserve.release();
        for (OpenRecording recording : open) {
            recording.end();
        }
        tidy();
    }

    @Override
    public synchronized long turn() {
        long nowNanos = System.nanoTime();
        endThoseThatAreDue();
        if (open.isEmpty()) {
            return Housekeeper.DONE;
        }
        if (periodic != null) {
            periodic.reviveIfDead();
        }
        listIfChanged(nowNanos);
        applyBudgets(nowNanos);
        if (repository.freeBytes() < (paused ? LEAST_FREE_BYTES : FULL_BYTES)) {
            pause();
        } else if ((cutIsDue || paused) && !Descriptors.areFree()) {
            holdBack();
        } else {
            setMuted(false);
            if (paused) {
                resume();
            } else if (cutIsDue) {
                cut(nowNanos);
            }
        }
        limitEvents(eventsPerSecond);
        if (!paused && nowNanos - flushNanos >= SECOND) {
            flushNanos = nowNanos;
            JfrInternals.flush();
        }
        return TURN_NANOS;
    }

    /** Trims each recording, and works out {@link #cutIsDue} and {@link #eventsPerSecond}. */
    private void applyBudgets(long nowNanos) {
        long freeBytes = repository.freeBytes() + (reserve.isHeld() ? Reserve.BYTES : 0);
        long chunkBytes = repository.presentChunkBytes();
        cutIsDue = !paused && repository.isPresentChunkGone();
        eventsPerSecond = Long.MAX_VALUE;
        for (OpenRecording recording : open) {
            long usedBytes = repository.bytesAfter(recording.olderChunks);
            long copyBytes = Math.min(fileSizeLimit, recording.destination.freeBytes());
            DiskBudget budget = DiskBudget.of(freeBytes + usedBytes, usedBytes, copyBytes, recording.askedBytes);
            long before = recording.jfr.bytes();
            recording.jfr.trimTo(budget.keepBytes());
            if (before > budget.keepBytes() && recording.jfr.bytes() < before && !budget.askedBound()) {
                recording.tellOnce(Sacrifice.DROPPED, repository.folder());
            }
            cutIsDue |= chunkBytes >= budget.chunkBytes() || nowNanos - cutNanos >= recording.chunkNanos;
            eventsPerSecond = Math.min(eventsPerSecond, budget.eventsPerSecond());
        }
    }

    private void limitEvents(long perSecond) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null) {
            registry.limitEvents(perSecond < UNLIMITED_EVENTS ? perSecond : EventBudgets.NO_LIMIT);
            if (perSecond > 0 && registry.budgets().isThinningForLimit()) {
                open.forEach(recording -> recording.tellOnce(Sacrifice.THINNED, repository.folder()));
            }
        }
    }

    private void cut(long nowNanos) {
        OwnRecording.cutChunk();
        cutNanos = nowNanos;
        open.forEach(OpenRecording::noteSacrificesAgain);
        repository.refresh();
        applyBudgets(nowNanos);
    }

    /** A long recording has thousands of chunks, so they are listed only when one has come or gone. */
    private void listIfChanged(long nowNanos) {
        long bytes = 0;
        for (OpenRecording recording : open) {
            bytes += recording.jfr.bytes();
        }
        if (bytes != listedBytes || nowNanos - listedNanos >= LISTING_NANOS) {
            repository.refresh();
            listedBytes = bytes;
            listedNanos = nowNanos;
        }
    }

    private void pause() {
        // The application may have a recording that goes on, and we write into that too.
        eventsPerSecond = 0;
        if (!paused) {
            OwnRecording.note(Sacrifice.PAUSED);
        }
        reserve.release();
        paused = true;
        for (OpenRecording recording : open) {
            if (recording.jfr.isRunning() && Descriptors.areFree()) {
                recording.jfr.stop();
            }
        }
        // Last, since the room that the reserve left may not last.
        open.forEach(recording -> recording.tellOnce(Sacrifice.PAUSED, repository.folder()));
    }

    private void resume() {
        try {
            reserve.take(repository.folder());
        } catch (IOException e) {
            return;
        }
        for (OpenRecording recording : open) {
            if (!recording.jfr.isRunning()) {
                recording.jfr.start();
            }
        }
        paused = false;
        open.forEach(OpenRecording::noteSacrificesAgain);
        repository.refresh();
    }

    private void holdBack() {
        eventsPerSecond = 0;
        setMuted(repository.presentChunkBytes() >= MUTE_BYTES);
        for (OpenRecording recording : open) {
            recording.tellOnce(Sacrifice.HELD_BACK, repository.folder());
        }
    }

    private void setMuted(boolean wanted) {
        if (muted != wanted) {
            open.forEach(recording -> recording.jfr.setMuted(wanted));
            muted = wanted;
        }
    }

    private void endThoseThatAreDue() {
        for (OpenRecording recording : open) {
            if (recording.wish() != Wish.RUN && recording.isOpen()) {
                if (repository.freeBytes() < FULL_BYTES) {
                    pause();
                }
                if (Descriptors.areFree()) {
                    recording.end();
                } else {
                    recording.tellOnce(Sacrifice.HELD_BACK, repository.folder());
                }
            }
        }
        tidy();
    }

    /** Forgets those that have ended. With the last of them goes all that was taken for them. */
    private void tidy() {
        open.removeIf(recording -> !recording.isOpen());
        if (open.isEmpty()) {
            reserve.release();
            paused = false;
            muted = false;
            limitEvents(Long.MAX_VALUE);
            if (periodic != null) {
                periodic.release();
                periodic = null;
            }
            if (exit != null) {
                exit.remove();
                exit = null;
            }
        }
    }

    private boolean canCut() {
        return repository.freeBytes() >= FULL_BYTES && Descriptors.areFree();
    }

    private synchronized void saveSoFar() {
        if (canCut()) {
            open.forEach(OpenRecording::saveSoFar);
        }
    }

    private void endAtExit() {
        List<OpenRecording> ending;
        synchronized (this) {
            ending = List.copyOf(open);
            endAll();
        }
        long startNanos = System.nanoTime();
        for (OpenRecording recording : ending) {
            while (recording.destination.isBusy() && System.nanoTime() - startNanos < SENDING_NANOS) {
                LockSupport.parkNanos(SECOND / 1000);
            }
        }
    }
}
