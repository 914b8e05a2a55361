package dev.tickswap.agent.recording;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.RecordSettings;
import dev.tickswap.core.protocol.ChunkFilter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The file that {@code record} asks for. {@link RecordFolder} keeps it from harming another.
 *
 * <p>It is opened at the start and stays open, which holds its lock. If its path has been deleted by the end, the path
 * is made anew. If it cannot be written, the recording goes beside JFR's repository. If there is no room for that
 * either, the repository's own chunks are kept.
 */
public final class RecordFile implements Destination {
    private static final String OWN_FILES = "; put %p in the path to give each JVM a file of its own";

    private final Path path;
    private final int keep;
    /** A tool's recording only ever takes a path that is free. */
    private final boolean ofTool;

    private final PrintStream stderr = System.err;
    /** What is written: the path, a part beside it, or a place of refuge. */
    private Path file;

    private @Nullable FileChannel out;
    private @Nullable Object fileKey;
    private long writtenBytes;
    private Place place = Place.PATH;

    private enum Place {
        PATH,
        PART,
        /** A device or a pipe. */
        STREAM,
        ELSEWHERE,
        NOWHERE
    }

    private RecordFile(Path path, int keep, boolean ofTool) {
        this.path = path;
        this.file = path;
        this.keep = keep;
        this.ofTool = ofTool;
    }

    /**
     * Changes nothing on disk.
     *
     * @throws OptionException if the file could not be written
     */
    public static RecordFile check(Path path, RecordSettings settings, boolean ofTool) {
        if (Files.isDirectory(path) || settings.pattern().endsWith("/")) {
            throw unwritable(path, "it is a folder");
        }
        Path existing = path;
        while (!Files.exists(existing) && existing.getParent() != null) {
            String name = String.valueOf(existing.getFileName());
            if (!existing.equals(path) && (name.startsWith("~") || name.startsWith("$"))) {
                throw unwritable(path, "nothing replaces " + name + " here, so give the whole path");
            }
            existing = existing.getParent();
        }
        if (!existing.equals(path) && !Files.isDirectory(existing)) {
            throw unwritable(path, existing + " is not a folder");
        } else if (!Files.isWritable(existing)) {
            throw unwritable(path, "permission is denied");
        } else if (RecordFolder.isForeign(path)) {
            throw unwritable(path, "that file is not a recording, so it is left alone");
        }
        return new RecordFile(path, settings.keep(), ofTool);
    }

    /**
     * Makes the file.
     *
     * @return a sentence if an earlier recording had to go; else null
     * @throws OptionException if it cannot be made
     */
    public synchronized @Nullable String open() {
        try {
            return claim();
        } catch (IOException e) {
            throw unwritable(path, e.toString());
        }
    }

    @Override
    public synchronized void append(InputStream chunks) {
        try (chunks) {
            reclaimIfLost();
            byte[] bytes = new byte[1 << 16];
            for (int count = chunks.read(bytes); count >= 0 && place != Place.NOWHERE; count = chunks.read(bytes)) {
                write(ByteBuffer.wrap(bytes, 0, count));
            }
        } catch (IOException e) {
            keepChunks(e);
        }
    }

    @Override
    public synchronized void finish(boolean shared) {
        if (place == Place.NOWHERE) {
            keepChunks(null);
        }
        try {
            try (FileChannel written = out) {
                if (written != null && place != Place.STREAM && place != Place.NOWHERE) {
                    if (shared) {
                        ChunkFilter.remove(OwnRecording.privateTypes(), written);
                    }
                    written.force(true);
                }
            }
            if (place == Place.PART) {
                givePartItsPlace();
            }
        } catch (IOException e) {
            tell("the recording is in " + file + ", and cannot be finished or moved (" + e + ")");
        }
    }

    @Override
    public void tell(String sentence) {
        stderr.println("tickswap: " + sentence);
    }

    /** A destination that is nearly full sets no bound, as the recording can still be kept elsewhere. */
    @Override
    public long freeBytes() {
        long free = Repository.freeBytes(path.toFile());
        return free < 4 * DiskBudget.MB || Files.exists(path) != Files.isRegularFile(path) ? Long.MAX_VALUE : free;
    }

    private @Nullable String claim() throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            out = FileChannel.open(path, WRITE);
            place = Place.STREAM;
            return null;
        }
        Files.createDirectories(real(path.resolveSibling("")));
        Path target = real(path);
        try (RecordFolder folder = RecordFolder.enter(target, keep)) {
            boolean free = !ofTool && folder.vacate();
            use(free ? target : folder.freePart(), free ? Place.PATH : Place.PART);
            return loss(folder);
        } catch (IOException e) {
            // The file can be written where its folder cannot, as when it alone is mounted in a container.
            boolean replaces = RecordFolder.hasContent(target);
            if (RecordFolder.isForeign(target)) {
                throw e;
            }
            use(target, Place.PATH);
            return replaces
                    ? "the recording in " + path + " is replaced, as it cannot be moved (" + e + ")" + OWN_FILES
                    : null;
        }
    }

    private void use(Path next, Place kind) throws IOException {
        out = RecordFolder.hold(next).truncate(0);
        file = next;
        place = kind;
        fileKey = Files.readAttributes(next, BasicFileAttributes.class).fileKey();
    }

    /** The file may have been deleted or replaced, or the application may have written to it. */
    private void reclaimIfLost() throws IOException {
        if ((place != Place.PATH && place != Place.PART) || isIntact()) {
            return;
        }
        try (FileChannel lost = out) {
            try {
                tellOfLoss(claim());
            } catch (IOException e) {
                goElsewhere(e);
            }
            copyFrom(lost);
        }
    }

    private boolean isIntact() {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return Objects.equals(now.fileKey(), fileKey) && now.size() == writtenBytes;
        } catch (IOException e) {
            return false;
        }
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            FileChannel current = Objects.requireNonNull(out);
            try {
                writtenBytes += current.write(bytes);
            } catch (IOException e) {
                if (place == Place.ELSEWHERE || (place == Place.STREAM && writtenBytes > 0)) {
                    throw e;
                }
                try (current) {
                    goElsewhere(e);
                    copyFrom(current);
                }
            }
        }
    }

    /** Moves what has been written into the present file. */
    private void copyFrom(@Nullable FileChannel earlier) throws IOException {
        if (earlier != null && writtenBytes > 0) {
            try {
                for (long copied = 0; copied < Math.min(writtenBytes, earlier.size()); ) {
                    copied += earlier.transferTo(copied, writtenBytes - copied, out);
                }
            } finally {
                earlier.truncate(0);
            }
        }
    }

    private void goElsewhere(IOException cause) throws IOException {
        Path refuge = Path.of(refuge() + ".jfr");
        out = FileChannel.open(refuge, CREATE_NEW, READ, WRITE);
        file = refuge;
        place = Place.ELSEWHERE;
        tell("cannot write the recording to " + path + " (" + cause.getMessage() + "), so it goes to " + refuge);
    }

    /** Links need no room. They keep the chunks when JFR deletes its repository. */
    private void keepChunks(@Nullable IOException cause) {
        Path folder = refuge();
        try {
            if (place == Place.ELSEWHERE) {
                Files.delete(file);
            }
            place = Place.NOWHERE;
            Repository repository = new Repository();
            repository.refresh();
            Files.createDirectories(folder);
            for (File chunk : repository.chunks()) {
                if (!Files.exists(folder.resolve(chunk.getName()))) {
                    Files.createLink(folder.resolve(chunk.getName()), chunk.toPath());
                }
            }
            if (cause != null) {
                tell("no copy of the recording can be written (" + cause.getMessage() + "), so JFR's own files are"
                        + " kept in " + folder + "; give that folder to 'tickswap report'");
            }
        } catch (IOException e) {
            tell("the recording cannot be written to " + path + ", nor kept in " + folder + " (" + e + ")");
        }
    }

    private static Path refuge() {
        Path repository = new Repository().folder().toPath();
        return repository.resolveSibling("tickswap-" + repository.getFileName());
    }

    private void givePartItsPlace() throws IOException {
        try (RecordFolder folder = RecordFolder.enter(real(path), keep)) {
            if ((ofTool && Files.exists(path)) || !RecordFolder.hasContent(file)) {
                Files.deleteIfExists(file);
            } else if (RecordFolder.isForeign(path)) {
                tell("the recording is in " + file + ", as " + path + " now holds something else");
            } else {
                folder.place(file);
                tellOfLoss(loss(folder));
            }
        }
    }

    private void tellOfLoss(@Nullable String loss) {
        if (loss != null) {
            tell(loss);
        }
    }

    private @Nullable String loss(RecordFolder folder) {
        Path dropped = folder.dropped();
        return dropped == null
                ? null
                : "the oldest recording, " + dropped + ", is deleted, as record-keep is " + keep + OWN_FILES;
    }

    /** A symbolic link stays, and what it points to gets the recording. */
    private static Path real(Path path) throws IOException {
        return Files.exists(path)
                ? path.toRealPath()
                : Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
    }

    private static OptionException unwritable(Path path, String cause) {
        return new OptionException("cannot write the recording to " + path + ": " + cause);
    }
}
