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
 *   <li>When the disk is full all the same, the recordings pause: their events are switched off, and nothing is flushed.
 *       To stop them would make JFR write. The {@link Reserve} is given up only for one that has to end.
 *   <li>They also pause when the application's own recording keeps more of their chunks than they may take.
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
    /** Less than the reserve, so that giving that up is enough unless another writer takes it at once. */
    private static final long ENDING_BYTES = Reserve.BYTES * 3 / 4;

    private static final long MUTE_BYTES = 11 * MB;

    /** A limit costs each event an atomic operation, and a rate above this cannot fill the room between two looks. */
    private static final long UNLIMITED_EVENTS = 2_000_000;

    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long TURN_NANOS = SECOND / 10;
    /** A disk that would be full within this many turns gets no per-timer events. */
    private static final long FILLING_TURNS = 4;

    private static final long LISTING_NANOS = 5 * SECOND;
    /** A chunk that the application's recording keeps is not cut for its age any sooner. */
    private static final long SHARED_CHUNK_NANOS = 600 * SECOND;
    /** How long an exit waits for a command to take its recording. */
    private static final long SENDING_NANOS = 10 * SECOND;

    private static volatile boolean anyOpen;

    private final List<OpenRecording> open = new ArrayList<>();
    private final Repository repository = new Repository();
    private final Reserve reserve = new Reserve();
    private final long fileSizeLimit = Repository.fileSizeLimit();
    private @Nullable ExitHook exit;
    private @Nullable PeriodicThread periodic;
    private @Nullable Series series;
    private long cutNanos;
    private long flushNanos;
    private long listedNanos;
    private long listedBytes;
    private boolean cutIsDue;
    private long eventsPerSecond;
    private boolean isOverdrawn;
    private boolean isFull;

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
     * Makes the next recordings share one budget, until the result is run.
     *
     * @throws OptionException if there is no room for them
     */
    public synchronized Runnable expect(int count, long eachMillis) {
        requireRoom();
        long othersMaxBytes = OwnRecording.othersMaxBytes();
        // Without another recording, each takes its chunks with it.
        series = othersMaxBytes == 0 ? null : new Series(count, eachMillis, repository.freeBytes(), othersMaxBytes);
        return this::endSeries;
    }

    private synchronized void endSeries() {
        series = null;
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
        if (series != null) {
            series.next(repository.freeBytes());
        }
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
        isFull = repository.freeBytes() < (isFull ? LEAST_FREE_BYTES : FULL_BYTES);
        boolean muted = isFull || isOverdrawn;
        if (muted) {
            holdBack(isFull ? Sacrifice.PAUSED : Sacrifice.KEPT_BY_OTHERS);
        } else if (cutIsDue && !Descriptors.areFree()) {
            holdBack(Sacrifice.HELD_BACK);
            muted = repository.presentChunkBytes() >= MUTE_BYTES;
        } else if (cutIsDue) {
            cut(nowNanos);
        }
        limitEvents(eventsPerSecond);
        for (OpenRecording recording : open) {
            recording.jfr.setMuted(muted);
        }
        if (!muted && nowNanos - flushNanos >= SECOND) {
            flushNanos = nowNanos;
            JfrInternals.flush();
            retakeReserve();
        }
        return TURN_NANOS;
    }

    /** Trims each recording, and works out {@link #cutIsDue}, {@link #isOverdrawn} and {@link #eventsPerSecond}. */
    private void applyBudgets(long nowNanos) {
        long freeBytes = repository.freeBytes() + (reserve.isHeld() ? Reserve.BYTES : 0);
        long chunkBytes = repository.presentChunkBytes();
        long othersMaxBytes = OwnRecording.othersMaxBytes();
        cutIsDue = repository.isPresentChunkGone();
        isOverdrawn = false;
        eventsPerSecond = series == null ? Long.MAX_VALUE : series.eventsPerSecond();
        for (OpenRecording recording : open) {
            long usedBytes = repository.bytesAfter(recording.olderChunks);
            long copyBytes = Math.min(fileSizeLimit, recording.destination.freeBytes());
            long roomBytes = freeBytes + usedBytes;
            DiskBudget budget = DiskBudget.of(roomBytes, usedBytes, copyBytes, recording.askedBytes, othersMaxBytes);
            long before = recording.jfr.bytes();
            recording.jfr.trimTo(budget.keepBytes());
            if (before > budget.keepBytes() && recording.jfr.bytes() < before && !budget.askedBound()) {
                recording.tellOnce(Sacrifice.DROPPED, repository.folder());
            }
            long chunkNanos = Math.max(recording.chunkNanos, othersMaxBytes > 0 ? SHARED_CHUNK_NANOS : 0);
            cutIsDue |= chunkBytes >= budget.chunkBytes() || nowNanos - cutNanos >= chunkNanos;
            isOverdrawn |= budget.isOverdrawn();
            // JFR writes whenever a buffer is full, so none must be filling when another writer takes the last byte.
            boolean isFilling = recording.roomBytes - roomBytes > freeBytes / FILLING_TURNS;
            recording.roomBytes = roomBytes;
            eventsPerSecond = Math.min(eventsPerSecond, isFilling ? 0 : budget.eventsPerSecond());
        }
    }

    static boolean isAnyOpen() {
        return anyOpen;
    }

    static void limit(SchedulerRegistry registry, long perSecond) {
        registry.limitEvents(perSecond < UNLIMITED_EVENTS ? perSecond : EventBudgets.NO_LIMIT);
    }

    private void limitEvents(long perSecond) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null) {
            limit(registry, perSecond);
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

    private void retakeReserve() {
        try {
            if (!reserve.isHeld() && repository.freeBytes() >= LEAST_FREE_BYTES) {
                reserve.take(repository.folder());
            }
        } catch (IOException e) {
            // It is tried again in a second.
        }
    }

    private void holdBack(Sacrifice why) {
        // The application may have a recording that goes on, and we write into that too.
        eventsPerSecond = 0;
        open.forEach(recording -> recording.tellOnce(why, repository.folder()));
    }

    private void endThoseThatAreDue() {
        for (OpenRecording recording : open) {
            if (recording.wish() != Wish.RUN && recording.isOpen()) {
                if (repository.freeBytes() < ENDING_BYTES) {
                    recording.tellOnce(Sacrifice.PAUSED, repository.folder());
                    // The next turn shows whether the room lasts.
                    reserve.release();
                } else if (Descriptors.areFree()) {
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
        anyOpen = !open.isEmpty();
        if (open.isEmpty()) {
            reserve.release();
            isFull = false;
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
