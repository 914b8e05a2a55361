package dev.tickswap.agent.recording;

import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.core.event.Sacrifice;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** One recording that {@link Recordings} has started: its bounds, and where it goes. */
public final class OpenRecording {
    /** A chunk lasts at most this share of the greatest age, and at least a second. */
    private static final int CHUNKS_PER_AGE = 4;

    final OwnRecording jfr;
    final Destination destination;
    /** The chunks that were there before it. */
    final List<File> olderChunks;

    final long askedBytes;
    final long chunkNanos;
    /** The free space that there would have been without it, at the last look. */
    long roomBytes;

    private final Set<Sacrifice> told = EnumSet.noneOf(Sacrifice.class);
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile Wish wish = Wish.RUN;

    /** What is to become of it. Ending may have to wait for a free descriptor. */
    enum Wish {
        RUN,
        SAVE,
        DISCARD
    }

    OpenRecording(
            String name,
            String sample,
            long askedBytes,
            long maxAgeNanos,
            Destination destination,
            List<File> olderChunks) {
        this.jfr = new OwnRecording(name, sample, maxAgeNanos == 0 ? null : Duration.ofNanos(maxAgeNanos), this::end);
        this.destination = destination;
        this.olderChunks = olderChunks;
        this.askedBytes = askedBytes;
        this.chunkNanos = maxAgeNanos == 0
                ? Long.MAX_VALUE
                : Math.max(Duration.ofSeconds(1).toNanos(), maxAgeNanos / CHUNKS_PER_AGE);
    }

    /** False once it has been saved or discarded, as after {@code jcmd JFR.stop}. */
    public boolean isOpen() {
        return !ended.get();
    }

    Wish wish() {
        return wish;
    }

    void wish(Wish next) {
        wish = next;
    }

    void tellOnce(Sacrifice sacrifice, File folder) {
        if (!told.contains(sacrifice)) {
            OwnRecording.note(sacrifice);
            destination.tell(sacrifice.sentence("the recording in " + folder));
            told.add(sacrifice);
        }
    }

    /** Call in each new chunk, since the earlier ones may be dropped. */
    void noteSacrificesAgain() {
        told.forEach(OwnRecording::note);
    }

    /** Hands on what has been recorded since the last call. */
    void saveSoFar() {
        try {
            destination.append(jfr.take());
        } catch (IOException e) {
            destination.tell("a part of the recording cannot be read from JFR's repository (" + e + ")");
        }
    }

    /** Runs once, on whichever thread comes first. */
    void end() {
        if (ended.compareAndSet(false, true)) {
            try {
                jfr.stop();
                if (wish != Wish.DISCARD) {
                    saveSoFar();
                    destination.finish(jfr.isShared());
                }
            } finally {
                jfr.close();
            }
        }
    }
}
