package dev.tickswap.analyzer.recording;

import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jdk.jfr.EventType;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** Parses the copy of one chunk: first the rare events, with the JDK's parser, and then the timers. */
final class ChunkReader {
    private final Chunk chunk;
    private final Path copy;
    private final long shiftNanos;
    private final Map<Long, EventType> types = new HashMap<>();
    private final Map<String, Consumer<RecordedEvent>> subscriptions = new HashMap<>();
    private final List<Event> events = new ArrayList<>();
    private final List<Event> ahead = new ArrayList<>();
    private boolean damaged;
    private long parsed;
    /** How far the timers are decoded, and how many of the parsed events lie before that. */
    private long position = Chunk.HEADER_SIZE;

    private long counted;

    /** The chunk's content makes no sense to the JDK's parser or to ours. */
    static final class DamagedException extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** See {@link Decoder} for {@code shiftNanos} and {@code rawEvidence}. */
    ChunkReader(Chunk chunk, Path copy, long shiftNanos, boolean rawEvidence, Recording.@Nullable JdkEvents more) {
        this.chunk = chunk;
        this.copy = copy;
        this.shiftNanos = shiftNanos;
        Decoder decoder = new Decoder(shiftNanos, rawEvidence);
        for (String name : Decoder.CONTEXT) {
            subscriptions.put(
                    name, event -> Optional.ofNullable(decoder.decode(event)).ifPresent(events::add));
        }
        if (more != null) {
            more.decoders(types, shiftNanos, events::add)
                    .forEach((name, action) -> subscriptions.merge(name, action, Consumer::andThen));
        }
    }

    /** Parses all but the adds, fires and cancels, which are skipped. Call it first. */
    void parse() {
        try (EventStream stream = EventStream.openFile(copy)) {
            stream.setOrdered(false);
            stream.onError(error -> damaged = true);
            stream.onMetadata(metadata -> metadata.getEventTypes().forEach(type -> types.put(type.getId(), type)));
            subscriptions.forEach((name, action) -> stream.onEvent(name, action.andThen(event -> parsed++)));
            zeroFirstWrongSize();
            stream.start();
        } catch (IOException | RuntimeException | InternalError | StackOverflowError e) {
            damaged = true;
        }
    }

    /** The JDK's parser stops at an event of size 0, but follows a negative size backwards, for ever. */
    private void zeroFirstWrongSize() throws IOException {
        try (ChunkInput in = new ChunkInput(copy)) {
            for (long at = Chunk.HEADER_SIZE, end = chunk.size(); at < end; ) {
                in.seek(at);
                long size = in.nextNumber();
                if (size <= 0 || size > end - at) {
                    try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
                        file.seek(at);
                        file.write(0);
                    }
                    return;
                }
                at += size;
            }
        }
    }

    /** What {@link #parse} found, up to any damage. */
    List<Event> context() {
        return events;
    }

    /** Decodes the first timers before their turn: at most so many, and only while {@code goOn} says so. */
    void readAhead(int most, BooleanSupplier goOn) {
        try {
            decodeTimers(() -> ahead.size() < most && goOn.getAsBoolean(), ahead::add);
        } catch (IOException e) {
            // It will be met again, in its turn.
            ahead.clear();
        }
    }

    /** Hands over the adds, fires and cancels, and reports damage anywhere in the chunk. */
    void readTimers(Consumer<Event> sink) throws IOException {
        ahead.forEach(sink);
        ahead.clear();
        decodeTimers(() -> true, sink);
        // A stream that meets nonsense may end without a word, so its events are counted again.
        if (counted != parsed) {
            throw new DamagedException();
        }
    }

    /** Goes on from where the last call that returned has stopped. */
    private void decodeTimers(BooleanSupplier goOn, Consumer<Event> sink) throws IOException {
        if (damaged || types.isEmpty()) {
            throw new DamagedException();
        } else if (position == chunk.size() || !goOn.getAsBoolean()) {
            return;
        }
        Set<Long> subscribed = types.values().stream()
                .filter(type -> subscriptions.containsKey(type.getName()))
                .map(EventType::getId)
                .collect(Collectors.toSet());
        long[] count = {counted};
        try (ChunkInput in = new ChunkInput(copy)) {
            position = new TimerReader(in, chunk, types.values(), shiftNanos)
                    .read(position, goOn, sink, id -> count[0] += subscribed.contains(id) ? 1 : 0);
            counted = count[0];
        }
    }
}
