package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.UnusableInputException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * Copies chunks to temporary files, one to a file.
 *
 * <p>{@link RecordingFile} takes only a plain file. Given the user's, it would lose the event before a cut, fail on
 * the chunk of a killed JVM, and misread the second of two JVMs. A copy costs a few percent of the parsing.
 */
final class ChunkCopier implements Closeable {
    private final byte[] buffer = new byte[1 << 16];
    private InputStream in = InputStream.nullInputStream();
    private @Nullable Path openFile;
    private long position;

    /** The caller deletes the copy. */
    Path copy(Chunk chunk) throws IOException {
        Path copy;
        try {
            copy = Files.createTempFile("tickswap", ".jfr");
        } catch (IOException e) {
            throw new UnusableInputException(
                    "cannot write a temporary file in " + System.getProperty("java.io.tmpdir")
                            + "; name another folder with -Djava.io.tmpdir",
                    e);
        }
        copy.toFile().deleteOnExit();
        try {
            write(chunk, copy);
        } catch (IOException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
        return copy;
    }

    private void write(Chunk chunk, Path copy) throws IOException {
        // Gzip cannot seek, so the stream stays open from one chunk to the next.
        if (!chunk.file().equals(openFile) || position > chunk.offset()) {
            in.close();
            in = Chunk.open(chunk.file());
            openFile = chunk.file();
            position = 0;
        }
        in.skipNBytes(chunk.offset() - position);
        try (OutputStream out = Files.newOutputStream(copy)) {
            for (long copied = 0; copied < chunk.size(); ) {
                int wanted = (int) Math.min(buffer.length, chunk.size() - copied);
                if (in.readNBytes(buffer, 0, wanted) < wanted) {
                    throw new EOFException("it shrank while being read");
                }
                if (copied == 0) {
                    // A JVM that still runs may have counted more since the scan than we copy.
                    System.arraycopy(chunk.finishedHeader(), 0, buffer, 0, Chunk.HEADER_SIZE);
                }
                out.write(buffer, 0, wanted);
                copied += wanted;
            }
        }
        position = chunk.offset() + chunk.size();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
