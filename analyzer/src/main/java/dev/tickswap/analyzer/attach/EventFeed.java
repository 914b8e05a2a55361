package dev.tickswap.analyzer.attach;

import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.protocol.Reply;
import dev.tickswap.core.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Records in a target JVM, and follows that recording in the target's JFR repository. */
public final class EventFeed {
    private static final Duration POLL = Duration.ofMillis(200);
    /** Events that are this overdue are worth a word. */
    private static final Duration SILENCE = Duration.ofSeconds(10);
    /** How long to wait for a target to finish an exit. */
    private static final long PATIENCE_SECONDS = 5;

    private final TargetJvm jvm;
    private final List<String> events;
    private final Consumer<String> notices;
    private final AtomicLong batches = new AtomicLong();

    /** What the caller's thread does meanwhile. */
    public interface Step {
        /** Takes about this long at most, and returns false to end the feed. */
        boolean run(Duration atMost) throws InterruptedException;
    }

    /** {@code notices} gets sentences about the target. */
    public EventFeed(TargetJvm jvm, List<String> events, Consumer<String> notices) {
        this.jvm = jvm;
        this.events = events;
        this.notices = notices;
    }

    /**
     * Returns when the step says so or the target exits, and leaves no recording running.
     *
     * @param reader gets a batch of events in no order about once a second, on another thread
     */
    public void follow(Consumer<List<Event>> reader, Step step) throws IOException, InterruptedException {
        try {
            Reply.Started started = jvm.startRecording(true);
            Path repository = repository(started.repository());
            try (RepositoryReader source =
                    new RepositoryReader(repository, events, reader.andThen(batch -> batches.incrementAndGet()))) {
                supervise(source.start(Instant.ofEpochMilli(started.notBeforeEpochMillis())), step);
            }
        } catch (IOException e) {
            if (!jvm.exitsWithin(PATIENCE_SECONDS)) {
                throw e;
            }
            sayExited();
        } finally {
            jvm.release(Request.Held.RECORDING);
        }
    }

    private Path repository(String folder) throws IOException {
        Path path = jvm.folder(Path.of(folder));
        if (!Files.isReadable(path)) {
            throw new IOException("its JFR repository (" + folder + ") cannot be read from here");
        }
        return path;
    }

    private void supervise(CompletableFuture<Void> reading, Step step) throws IOException, InterruptedException {
        long quietPolls = 0;
        while (step.run(POLL)) {
            if (batches.getAndSet(0) > 0) {
                quietPolls = 0;
            } else if (jvm.exitsWithin(0)) {
                sayExited();
                return;
            } else if (reading.isDone()) {
                throw new IOException("its events stopped"
                        + reading.handle((done, failure) -> failure == null ? "" : ": " + failure.getMessage())
                                .join());
            } else if (++quietPolls == SILENCE.dividedBy(POLL)) {
                notices.accept("process " + jvm.pid() + " has sent nothing for " + Units.duration(SILENCE.toNanos())
                        + "; it may be suspended, or in a long pause");
            }
            jvm.link().requireOpen();
        }
    }

    private void sayExited() {
        notices.accept("process " + jvm.pid() + " has exited");
    }
}
