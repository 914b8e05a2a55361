package dev.tickswap.analyzer.attach;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.config.JdkEvents;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.stream.Collectors;

/**
 * A recording of a stretch of a running JVM, with the events that {@code record} gives.
 *
 * <p>The JVM writes it into its own temporary folder, the one place that it is sure to have in a container too. That
 * file is held open from the start, so what a JVM writes as it exits can still be read.
 */
public final class LiveRecording implements AutoCloseable {
    /** Past this JFR drops the oldest part, and the report says so. */
    private static final String MAX_SIZE = "1G";

    private static final Duration SPARE = Duration.ofSeconds(60);
    private static final long PATIENCE_SECONDS = 10;

    private final TargetJvm jvm;
    private final String name;
    private final Path written;
    private final InputStream content;
    private boolean running = true;

    private LiveRecording(TargetJvm jvm, String name, Path written) throws IOException {
        this.jvm = jvm;
        this.name = name;
        this.written = written;
        this.content = Files.newInputStream(written);
    }

    /** The agent discards the recording if this process dies, or a minute after {@code atMost}. */
    public static LiveRecording start(TargetJvm jvm, Duration atMost) throws IOException {
        String name = RecordingCommands.newName();
        Path folder = Path.of(requireNonNullElse(jvm.systemProperty("java.io.tmpdir"), "/tmp"));
        Path file = Path.of(requireNonNullElse(jvm.systemProperty("user.dir"), "/"))
                .resolve(folder)
                .resolve(name + ".jfr");
        String settings = JdkEvents.settings().entrySet().stream()
                .map(setting -> "+" + setting.getKey() + "=" + setting.getValue())
                .collect(Collectors.joining(" "));
        RecordingCommands.start(
                jvm::jcmd,
                name,
                atMost.plus(SPARE),
                "maxsize=" + MAX_SIZE + " dumponexit=true filename=\"" + file + "\" " + settings);
        try {
            // The way into the JVM's own file system ends with the JVM, and the file is to be deleted after that.
            Path resolved = jvm.resolve(file);
            return new LiveRecording(
                    jvm, name, Files.exists(file) && Files.isSameFile(file, resolved) ? file : resolved);
        } catch (IOException e) {
            RecordingCommands.stop(jvm::jcmd, name);
            throw new UnusableInputException(
                    "process " + jvm.pid() + " records into " + file + ", which cannot be read from here", e);
        }
    }

    /** Ends the recording, unless the JVM's exit has, and puts it in this file. */
    public synchronized void stopInto(Path file) throws IOException {
        stop();
        if (Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING) == 0) {
            Files.delete(file);
            throw new UnusableInputException(
                    "process " + jvm.pid() + " wrote no recording; it was killed, or its temporary folder has no room");
        }
    }

    /** Leaves no recording running and no file behind. Safe to call twice. */
    @Override
    public synchronized void close() throws IOException {
        try (content) {
            stop();
        } finally {
            Files.deleteIfExists(written);
        }
    }

    private void stop() throws IOException {
        if (!running) {
            return;
        }
        running = false;
        boolean interrupted = Thread.interrupted();
        try {
            if (!jvm.exitsWithin(0)) {
                stopOrAwaitExit();
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** A JVM that is exiting no longer answers, and writes the recording by itself. */
    private void stopOrAwaitExit() throws IOException, InterruptedException {
        try {
            RecordingCommands.stop(jvm::jcmd, name);
        } catch (IOException e) {
            if (!jvm.exitsWithin(PATIENCE_SECONDS)) {
                throw e;
            }
        }
    }
}
