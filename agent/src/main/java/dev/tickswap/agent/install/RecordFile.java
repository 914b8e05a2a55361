package dev.tickswap.agent.install;

import dev.tickswap.agent.jfr.OwnRecording;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.RecordSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The recording that {@code record} asks for, and its file. {@link RecordFolder} keeps it from harming another. */
final class RecordFile {
    private static final String ZONE = "user.timezone";
    private static final String OWN_FILES = "; put %p in the path to give each JVM a file of its own";

    private final RecordSettings settings;
    private final Path path;
    private final boolean beforeMain;
    /** A tool's recording only ever takes a path that is free. */
    private final boolean ofTool;

    private final PrintStream stderr = System.err;
    private @Nullable Closeable hold;
    private @Nullable Path part;
    private boolean running;

    private RecordFile(RecordSettings settings, Path path, boolean beforeMain) {
        this.settings = settings;
        this.path = path;
        this.beforeMain = beforeMain;
        this.ofTool = beforeMain && ThisJvm.isJdkTool();
    }

    /**
     * Finds the file, and changes nothing on disk.
     *
     * @throws OptionException if it could not be written
     */
    static RecordFile check(RecordSettings settings, boolean beforeMain) {
        if (!hasJfr()) {
            throw new OptionException("record needs the module jdk.jfr, which this runtime lacks");
        }
        boolean zoneIsOpen = beforeMain && System.getProperty(ZONE) == null;
        @SuppressWarnings("JavaTimeDefaultTimeZone") // A file's name is in local time, as JFR's own are.
        Path path = settings.file(ProcessHandle.current().pid(), LocalDateTime::now);
        forgetZone(zoneIsOpen);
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
        }
        return new RecordFile(settings, path, beforeMain);
    }

    static boolean hasJfr() {
        return ModuleLayer.boot().findModule("jdk.jfr").isPresent();
    }

    Path path() {
        return path;
    }

    /** False once it has been written, as after {@code jcmd JFR.stop}. */
    synchronized boolean isRunning() {
        return running;
    }

    /** Whether this JVM is a tool that only inherited the option, and the path is someone else's. */
    boolean isUnwanted() {
        return ofTool && Files.exists(path);
    }

    /**
     * Starts the recording.
     *
     * @return a sentence if an earlier recording had to go; else null
     * @throws OptionException if it cannot be started
     */
    @Nullable
    String start() {
        boolean zoneIsOpen = beforeMain && System.getProperty(ZONE) == null;
        OwnRecording recording = null;
        try {
            // JFR is slow to start, so that comes before other JVMs are made to wait.
            recording = new OwnRecording(settings, this::written);
            String loss = claim(recording);
            recording.start();
            return loss;
        } catch (IOException | IllegalStateException e) {
            if (recording != null) {
                recording.discard();
            }
            throw unwritable(path, e.toString());
        } finally {
            forgetZone(zoneIsOpen);
        }
    }

    private synchronized @Nullable String claim(OwnRecording recording) throws IOException {
        running = true;
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            recording.writeTo(path);
            return null;
        }
        Files.createDirectories(real(path.resolveSibling("")));
        Path file = real(path);
        try (RecordFolder folder = RecordFolder.enter(file, settings.keep())) {
            part = !ofTool && folder.vacate() ? null : folder.freePart();
            Path own = part == null ? file : part;
            recording.writeTo(own);
            hold = RecordFolder.hold(own);
            return loss(folder);
        } catch (IOException e) {
            // The file can be written where its folder cannot, as when it alone is mounted in a container.
            part = null;
            boolean replaces = RecordFolder.hasContent(file);
            recording.writeTo(file);
            hold = RecordFolder.hold(file);
            return replaces
                    ? "the recording in " + path + " is replaced, as it cannot be moved (" + e + ")" + OWN_FILES
                    : null;
        }
    }

    /** JFR calls this when it has written the file, usually from its shutdown hook. */
    private synchronized void written() {
        running = false;
        try (Closeable released = hold) {
            if (part != null) {
                place(part);
            }
        } catch (IOException e) {
            stderr.println("tickswap: the recording is in " + part + ", as it cannot be moved (" + e + ")");
        }
        part = null;
    }

    private void place(Path written) throws IOException {
        try (RecordFolder folder = RecordFolder.enter(real(path), settings.keep())) {
            if (isUnwanted() || !RecordFolder.hasContent(written)) {
                Files.deleteIfExists(written);
                return;
            }
            folder.place(written);
            String loss = loss(folder);
            if (loss != null) {
                stderr.println("tickswap: " + loss);
            }
        }
    }

    private @Nullable String loss(RecordFolder folder) {
        Path dropped = folder.dropped();
        return dropped == null
                ? null
                : "the oldest recording, " + dropped + ", is deleted, as record-keep is " + settings.keep() + OWN_FILES;
    }

    /** A symbolic link stays, and what it points to gets the recording. */
    private static Path real(Path path) throws IOException {
        return Files.exists(path)
                ? path.toRealPath()
                : Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
    }

    /** Reading local time fixes the JVM's zone, which the application may still mean to choose by property. */
    private static void forgetZone(boolean wasOpen) {
        if (wasOpen) {
            System.clearProperty(ZONE);
            TimeZone.setDefault(null);
        }
    }

    private static OptionException unwritable(Path path, String cause) {
        return new OptionException("cannot write the recording to " + path + ": " + cause);
    }
}
