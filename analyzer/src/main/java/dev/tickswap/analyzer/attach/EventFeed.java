package dev.tickswap.analyzer.attach;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Records in a target JVM, and follows that recording in the target's JFR repository. */
public final class EventFeed {
    /** The longest that one of its recordings runs, and so the longest time between two chunks. */
    public static final Duration LEASE = Duration.ofSeconds(60);

    private static final Duration POLL = Duration.ofMillis(200);
    /** Events that are this overdue are worth a word. */
    private static final Duration SILENCE = Duration.ofSeconds(10);
    /** How long to wait for a target to answer a stop, or to finish an exit. */
    private static final long PATIENCE_SECONDS = 5;

    private final TargetJvm jvm;
    private final List<String> events;
    private final Consumer<String> notices;
    private final LeasedRecording recording;
    private final AtomicLong batches = new AtomicLong();

    /** What the caller's thread does meanwhile. */
    public interface Step {
        /** Takes about this long at most, and returns false to end the feed. */
        boolean run(Duration atMost) throws InterruptedException;
    }

    /**
     * {@code notices} gets sentences about the target.
     *
     * @throws UnusableInputException if the target does not have the agent
     */
    public EventFeed(TargetJvm jvm, List<String> events, Consumer<String> notices) throws IOException {
        if (!jvm.hasAgent()) {
            throw new UnusableInputException("process " + jvm.pid() + " does not have the tickswap agent; load it with"
                    + " 'tickswap attach " + jvm.pid() + " engine=jdk', which only records");
        }
        this.jvm = jvm;
        this.events = events;
        this.notices = notices;
        this.recording = new LeasedRecording(jvm::jcmd, events);
    }

    /**
     * Returns when the step says so or the target exits, and leaves no recording running.
     *
     * @param reader gets a batch of events in no order about once a second, on another thread
     */
    public void follow(Consumer<List<Event>> reader, Step step) throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stopRecording));
        try {
            recording.keepAlive(System.nanoTime());
            try (RepositoryReader source =
                    new RepositoryReader(repository(), events, reader.andThen(batch -> batches.incrementAndGet()))) {
                supervise(source.start(), step);
            }
        } catch (IOException e) {
            if (!jvm.exitsWithin(PATIENCE_SECONDS)) {
                throw e;
            }
            sayExited();
        } finally {
            stopRecording();
        }
    }

    private Path repository() throws IOException {
        String folder = jvm.systemProperty("jdk.jfr.repository");
        Path path = folder == null ? null : jvm.resolve(Path.of(folder));
        if (path == null || !Files.isReadable(path)) {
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
            recording.keepAlive(System.nanoTime());
        }
    }

    private void sayExited() {
        notices.accept("process " + jvm.pid() + " has exited");
    }

    /** A target that does not answer must not keep us from exiting. Its agent closes the recording when it can. */
    private void stopRecording() {
        CompletableFuture.runAsync(() -> {
                    try {
                        recording.stop();
                    } catch (IOException e) {
                        // The target has gone, and the recording with it.
                    }
                })
                .completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }
}
