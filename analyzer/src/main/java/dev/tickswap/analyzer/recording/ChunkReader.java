package dev.tickswap.analyzer.recording;

import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/** Parses the copy of one chunk. */
final class ChunkReader {
    private final Path copy;
    private final Decoder decoder;
    private final BiConsumer<EventStream, Consumer<Event>> more;

    /** The chunk's content makes no sense to the JDK's parser or to ours. */
    static final class DamagedException extends IOException {
        private static final long serialVersionUID = 1L;

        DamagedException(Throwable cause) {
            super(cause);
        }
    }

    /** {@code more} subscribes to further events, and decodes them. */
    ChunkReader(Path copy, Decoder decoder, BiConsumer<EventStream, Consumer<Event>> more) {
        this.copy = copy;
        this.decoder = decoder;
        this.more = more;
    }

    /** Hands over all but the adds, fires and cancels. Those are skipped unparsed, which is several times as fast. */
    void readContext(Consumer<Event> sink) throws IOException {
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
}
