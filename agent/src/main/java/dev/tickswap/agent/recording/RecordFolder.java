package dev.tickswap.agent.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The files around one {@code record} path, which any number of JVMs may be given.
 *
 * <p>{@code run.jfr} is the newest recording, and {@code run.jfr.1} and up are ever older ones. A JVM holds a lock
 * on its file, and nobody moves a locked one. Nor is a file touched that is no recording.
 * A JVM that finds the path locked writes {@code run.jfr.part1}, and gives that
 * its place once it is written. The system drops the locks of a JVM that is killed, in whatever container it ran; a
 * pid in a file could not tell us that.
 *
 * <p>An instance stands for holding {@code run.jfr.lock}, which guards every choice and change of a name, and exists
 * only for that moment.
 *
 * <p>Always writing a part would be simpler, but a path that is a mounted file could not be replaced by it.
 */
final class RecordFolder implements Closeable {
    /** Far past the content, since on Windows a lock would keep JFR from writing there. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private static final byte[] MAGIC = {'F', 'L', 'R', 0};
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final Path path;
    private final int keep;
    private final FileChannel guard;
    private @Nullable Path dropped;

    private RecordFolder(Path path, int keep, FileChannel guard) {
        this.path = path;
        this.keep = keep;
        this.guard = guard;
    }

    /** Waits until no other JVM is changing these files. {@code keep} is how many earlier recordings stay. */
    static RecordFolder enter(Path path, int keep) throws IOException {
        long startNanos = System.nanoTime();
        Path guardFile = named(path, ".lock");
        while (System.nanoTime() - startNanos < PATIENCE_NANOS) {
            FileChannel guard = FileChannel.open(guardFile, CREATE, WRITE);
            if (tryLock(guard) && guard.size() == 0) {
                return new RecordFolder(path, keep, guard);
            }
            guard.close();
            LockSupport.parkNanos(RETRY_NANOS);
        }
        throw new IOException(guardFile + " is held by another process, or is not ours");
    }

    /** Marks a file as this JVM's until the result is closed. Opening and closing the file here also ends that. */
    static FileChannel hold(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
        tryLock(channel);
        return channel;
    }

    /** Frees the path for a new recording. Returns false, and changes nothing, if a JVM that runs or another program has it. */
    boolean vacate() throws IOException {
        if (isForeign(path) || isHeld(path)) {
            return false;
        }
        if (hasContent(path)) {
            keepAsEarlier(path);
        }
        return true;
    }

    /** A name to record under meanwhile. The empty part of a JVM that was killed is used again. */
    Path freePart() throws IOException {
        for (int number = 1; ; number++) {
            Path part = named(path, ".part" + number);
            if (!hasContent(part) && !isHeld(part)) {
                return part;
            }
        }
    }

    /** Gives a part that has been written the path, or else the first number. */
    void place(Path part) throws IOException {
        if (vacate()) {
            Files.move(part, path, ATOMIC_MOVE);
        } else {
            keepAsEarlier(part);
        }
    }

    /** The name that a recording had when it was deleted for want of a number; else null. */
    @Nullable
    Path dropped() {
        return dropped;
    }

    @Override
    public void close() throws IOException {
        try (guard) {
            Files.deleteIfExists(named(path, ".lock"));
            // Tells a JVM that opened the file before it was deleted that locking it means nothing.
            guard.write(ByteBuffer.allocate(1));
        }
    }

    static boolean hasContent(Path file) {
        return file.toFile().length() > 0;
    }

    /** Whether this is a file with something other than a recording in it. */
    static boolean isForeign(Path file) {
        if (!Files.isRegularFile(file) || !hasContent(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return !Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        } catch (IOException e) {
            return true;
        }
    }

    private void keepAsEarlier(Path file) throws IOException {
        if (keep == 0) {
            Files.delete(file);
            dropped = file;
            return;
        }
        // The numbers that are ours to use, up to the first that is free.
        List<Path> places = new ArrayList<>();
        boolean free = false;
        for (int number = 1; places.size() < keep && !free; number++) {
            Path place = named(path, "." + number);
            free = Files.notExists(place, NOFOLLOW_LINKS);
            if (free || (Files.isRegularFile(place, NOFOLLOW_LINKS) && hasContent(place) && !isForeign(place))) {
                places.add(place);
            } else if (!Files.exists(place, NOFOLLOW_LINKS)) {
                throw new IOException(place + " cannot be inspected");
            }
        }
        // First, so that a file that cannot be moved, such as a mounted one, costs no other its place.
        Path moving = file.equals(path) ? Files.move(file, freePart(), ATOMIC_MOVE) : file;
        int last = places.size() - 1;
        if (Files.deleteIfExists(places.get(last))) {
            dropped = places.get(last);
        }
        for (int index = last; index > 0; index--) {
            Files.move(places.get(index - 1), places.get(index), ATOMIC_MOVE);
        }
        Files.move(moving, places.get(0), ATOMIC_MOVE);
    }

    private static boolean isHeld(Path file) throws IOException {
        if (!Files.exists(file)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            return !tryLock(channel);
        }
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock(LOCKED_BYTE, 1, false) != null;
        } catch (OverlappingFileLockException e) {
            return false;
        } catch (IOException e) {
            // Some network file systems have no locks. JVMs that take turns still lose nothing there.
            return true;
        }
    }

    private static Path named(Path path, String suffix) {
        return path.resolveSibling(path.getFileName() + suffix);
    }
}
