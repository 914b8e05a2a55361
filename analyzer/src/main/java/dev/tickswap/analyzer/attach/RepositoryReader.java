package dev.tickswap.analyzer.attach;

import dev.tickswap.analyzer.recording.Decoder;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * Reads a JFR repository as it grows, on a thread of its own, and hands on a batch of events for each of JFR's flushes.
 *
 * <p>A chunk holds each long string once. When the JVM registers an event type in mid-chunk, as it usually does in its
 * first second of recording, the JDK's stream forgets those strings (17 to 25), and every task's name would be missing
 * until the next chunk. A stream that is opened afterwards has them all. So a batch that lacks a name is thrown away,
 * and read again by a new stream. If the name is missing then too, JFR has really lost it.
 */
final class RepositoryReader implements AutoCloseable {
    private final Path repository;
    private final List<String> events;
    private final Consumer<List<Event>> batches;
    private final Decoder decoder = new Decoder();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable EventStream current;

    private List<Event> batch = new ArrayList<>();
    /** When the first and the last event of the batch ended. */
    private Instant first = Instant.MAX;

    private Instant last = Instant.MIN;
    private boolean lacksName;
    private Instant readAgainUntil = Instant.MIN;
    /** Where the next stream starts; null while the present one is to go on. */
    private @Nullable Instant resumeAt;

    private @Nullable Instant handedUntil;

    RepositoryReader(Path repository, List<String> events, Consumer<List<Event>> batches) {
        this.repository = repository;
        this.events = events;
        this.batches = batches;
    }

    /**
     * Reads the events since {@code from}. Left to itself, the JDK's stream skips what has been flushed already, and with
     * it the deaths that the agent repeats as a chunk begins. The result completes when no more events will come.
     */
    CompletableFuture<Void> start(Instant from) {
        resumeAt = from;
        Thread thread = new Thread(this::read, "tickswap-events");
        thread.setDaemon(true);
        thread.start();
        return ended;
    }

    @Override
    public void close() {
        ended.complete(null);
        EventStream stream = current;
        if (stream != null) {
            stream.close();
        }
    }

    private void read() {
        try {
            do {
                readOneStream();
            } while (resumeAt != null && !ended.isDone());
            ended.complete(null);
        } catch (IOException | RuntimeException | Error e) {
            ended.completeExceptionally(e);
        }
    }

    private void readOneStream() throws IOException {
        try (EventStream stream = EventStream.openRepository(repository)) {
            current = stream;
            if (resumeAt != null) {
                stream.setStartTime(resumeAt);
            }
            resumeAt = null;
            beginBatch();
            stream.setOrdered(false);
            events.forEach(name -> stream.onEvent(name, this::see));
            stream.onFlush(() -> endBatch(stream));
            stream.onError(ended::completeExceptionally);
            if (!ended.isDone()) {
                stream.start();
            }
        }
    }

    private void see(RecordedEvent recorded) {
        Event event = decoder.decode(recorded);
        if (event != null) {
            Instant end = recorded.getEndTime();
            first = end.isBefore(first) ? end : first;
            last = end.isAfter(last) ? end : last;
            lacksName |= end.isAfter(readAgainUntil) && lacksName(event, recorded);
            batch.add(event);
        }
    }

    private void endBatch(EventStream stream) {
        if (resumeAt != null) {
            return;
        }
        if (lacksName) {
            resumeAt = handedUntil == null ? first : handedUntil.plusNanos(1);
            readAgainUntil = last;
            stream.close();
            return;
        }
        if (!batch.isEmpty()) {
            handedUntil = last;
        }
        batches.accept(batch);
        beginBatch();
    }

    private void beginBatch() {
        batch = new ArrayList<>();
        first = Instant.MAX;
        last = Instant.MIN;
        lacksName = false;
    }

    private static boolean lacksName(Event event, RecordedEvent recorded) {
        if (event instanceof Event.Stats stats) {
            return recorded.getValue("name") == null
                    || recorded.getValue("createdAt") == null
                    || (stats.running() > 0 && recorded.getValue("runningTask") == null);
        }
        return event instanceof Event.OfTask ofTask
                && ofTask.task().equals(Event.UNKNOWN)
                && recorded.getValue("task") == null;
    }
}
