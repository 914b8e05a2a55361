package dev.tickswap.analyzer.attach;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.protocol.ChunkFilter;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A recording of a stretch of a running JVM, with the events that {@code record} gives. The agent sends it when it is
 * stopped, or when the JVM exits, and discards it if this process dies.
 */
public final class LiveRecording implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final TargetJvm jvm;
    private final FileChannel received;
    private final CompletableFuture<Reply> complete = new CompletableFuture<>();
    private List<Long> privateTypes = List.of();

    private LiveRecording(TargetJvm jvm, Path folder) throws IOException {
        this.jvm = jvm;
        this.received = FileChannel.open(Files.createTempFile(folder, ".tickswap", ""), READ, WRITE, DELETE_ON_CLOSE);
    }

    /** {@code folder} is where the recording waits, without a name, until it is saved. */
    public static LiveRecording start(TargetJvm jvm, Path folder) throws IOException {
        LiveRecording recording = new LiveRecording(jvm, folder);
        try {
            jvm.link().onRecording(recording::receive);
            recording.privateTypes = jvm.startRecording(false).privateTypes();
            return recording;
        } catch (IOException | RuntimeException e) {
            recording.received.close();
            throw e;
        }
    }

    /**
     * Ends the recording, unless the JVM's exit has, and writes it to each of these files in turn. A link, a pipe or a
     * device stays what it is. The events with environment variables and properties are left out.
     */
    public void stopInto(Path... files) throws IOException {
        try {
            jvm.call(new Request.StopRecording());
        } catch (IOException e) {
            // A JVM that has exited may have sent all of it before.
        }
        if (!complete.isDone() && jvm.link().isLost()) {
            throw new UnusableInputException("process " + jvm.pid() + " sent no recording; it was killed, or this"
                    + " command was suspended for over a minute");
        }
        jvm.link().await(complete, PATIENCE);
        // An interrupt would close the files.
        boolean interrupted = Thread.interrupted();
        try {
            ChunkFilter.remove(privateTypes, received);
            for (Path file : files) {
                try (OutputStream out = Files.newOutputStream(file)) {
                    Channels.newInputStream(received.position(0)).transferTo(out);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Leaves no recording running. */
    @Override
    public void close() throws IOException {
        try (received) {
            jvm.release(Request.Held.RECORDING);
        }
    }

    private void receive(Reply part) {
        try {
            if (part instanceof Reply.Data data) {
                for (ByteBuffer bytes = ByteBuffer.wrap(data.bytes()); bytes.hasRemaining(); ) {
                    received.write(bytes);
                }
            } else {
                complete.complete(part);
            }
        } catch (IOException e) {
            complete.completeExceptionally(e);
        }
    }
}
