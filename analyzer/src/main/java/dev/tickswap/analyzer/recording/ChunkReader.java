package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.event.Event;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * Parses chunks one at a time, each from a copy in a temporary file.
 *
 * <p>{@link RecordingFile} takes only a plain file. Given the user's, it would lose the event before a cut, fail on
 * the chunk of a killed JVM, and misread the second of two JVMs. A copy costs a few percent of the parsing, and the
 * disk space of one chunk.
 */
final class ChunkReader implements Closeable {
    private final byte[] buffer = new byte[1 << 16];
    private final Path copy;
    private InputStream in = InputStream.nullInputStream();
    private @Nullable Path openFile;
    private long position;
    private Decoder decoder = new Decoder();

    /** The chunk's content makes no sense to the JDK's parser or to ours. */
    static final class DamagedException extends IOException {
        private static final long serialVersionUID = 1L;

        DamagedException(Throwable cause) {
            super(cause);
        }
    }

    ChunkReader() {
        try {
            copy = Files.createTempFile("tickswap", ".jfr");
        } catch (IOException e) {
            throw new UnusableInputException(
                    "cannot write a temporary file in " + System.getProperty("java.io.tmpdir")
                            + "; name another folder with -Djava.io.tmpdir",
                    e);
        }
        copy.toFile().deleteOnExit();
    }

    /** Makes this the chunk that is read, and this its decoder. */
    void open(Chunk chunk, Decoder ofChunk) throws IOException {
        copy(chunk);
        decoder = ofChunk;
    }

    /** Hands over all but the adds, fires and cancels. Those are skipped unparsed, which is several times as fast. */
    void readContext(Consumer<Event> sink) throws IOException {
        readContext((stream, events) -> {}, sink);
    }

    /** The same, with the events that {@code more} subscribes to and decodes. */
    void readContext(BiConsumer<EventStream, Consumer<Event>> more, Consumer<Event> sink) throws IOException {
        List<Throwable> damage = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        try (EventStream stream = EventStream.openFile(copy)) {
            stream.setOrdered(false);
            stream.onError(damage::add);
            for (String name : Decoder.CONTEXT) {
                stream.onEvent(
                        name,
                        event -> Optional.ofNullable(decoder.decode(event)).ifPresent(events::add));
            }
            more.accept(stream, events::add);
            stream.start();
        } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
            damage.add(e);
        }
        // Not from within the stream, which would take the sink's exceptions for its own.
        events.forEach(sink);
        if (!damage.isEmpty()) {
            throw new DamagedException(damage.get(0));
        }
    }

    /** Hands over the adds, fires and cancels. Unlike a stream, this notices a chunk that ends in nonsense. */
    void readTimers(Consumer<Event> sink) throws IOException {
        try (RecordingFile events = parse()) {
            while (events.hasMoreEvents()) {
                Event event = nextTimer(events);
                if (event != null) {
                    sink.accept(event);
                }
            }
        }
    }

    private RecordingFile parse() throws DamagedException {
        try {
            return new RecordingFile(copy);
        } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
            throw new DamagedException(e);
        }
    }

    private @Nullable Event nextTimer(RecordingFile events) throws DamagedException {
        try {
            return decoder.timer(events.readEvent());
        } catch (IOException | RuntimeException | InternalError e) {
            throw new DamagedException(e);
        }
    }

    private void copy(Chunk chunk) throws IOException {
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
        try {
            in.close();
        } finally {
            Files.deleteIfExists(copy);
        }
    }
}
