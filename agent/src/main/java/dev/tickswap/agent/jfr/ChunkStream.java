package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Members;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import jdk.jfr.Recording;
import org.jspecify.annotations.Nullable;

/**
 * The chunks of a stopped recording, which stay on disk until they have been read.
 *
 * <p>JFR's own stream is only the last resort. It reads a byte at a time, which would hold up the exit of a JVM with a
 * large recording, and it fails as a whole if a cleaner of temporary folders has deleted one chunk.
 */
final class ChunkStream extends InputStream {
    /** JFR's {@code RepositoryChunk}s. */
    private final Deque<Object> chunks = new ArrayDeque<>();

    private @Nullable InputStream current;

    private ChunkStream() {}

    /** Those that end after {@code from}. */
    static InputStream of(Recording stopped, Instant from) throws IOException {
        ChunkStream stream = new ChunkStream();
        try {
            for (Object chunk : List.copyOf((List<?>) call(JfrInternals.internal(stopped), "getChunks"))) {
                if (((Instant) call(chunk, "getEndTime")).isAfter(from)) {
                    call(chunk, "use");
                    stream.chunks.add(chunk);
                }
            }
            return stream;
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            return Objects.requireNonNullElse(stopped.getStream(from.plusNanos(1), null), nullInputStream());
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (!chunks.isEmpty()) {
            if (current == null) {
                File file = new File(call(chunks.element(), "getFile").toString());
                current = file.exists() ? new FileInputStream(file) : nullInputStream();
            }
            int count = current.read(bytes, offset, length);
            if (count >= 0) {
                return count;
            }
            releaseFirst();
        }
        return -1;
    }

    @Override
    public void close() throws IOException {
        while (!chunks.isEmpty()) {
            releaseFirst();
        }
    }

    private void releaseFirst() throws IOException {
        if (current != null) {
            current.close();
            current = null;
        }
        call(chunks.remove(), "release");
    }

    private static Object call(Object target, String method) throws IOException {
        try {
            return Members.method(target.getClass(), method).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
    }
}
