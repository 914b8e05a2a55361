package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.recording.Decoder;
import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;

/** Records in a target JVM, follows that recording in the target's JFR repository, and shows frames of it. */
public final class Watcher {
    private static final long POLL_MILLIS = 200;
    /** A frame this overdue is worth a word. */
    private static final Duration SILENCE = Duration.ofSeconds(10);
    /** How long to wait for a target to answer a stop, or to finish an exit. */
    private static final long PATIENCE_SECONDS = 5;

    private final TargetJvm jvm;
    private final Duration interval;
    private final Consumer<String> notices;
    private final LeasedRecording recording;
    private final BlockingQueue<Frame> frames = new LinkedBlockingQueue<>();

    /** {@code notices} gets the sentences that are not part of a frame. */
    public Watcher(TargetJvm jvm, Duration interval, Consumer<String> notices) {
        this.jvm = jvm;
        this.interval = interval;
        this.notices = notices;
        this.recording = new LeasedRecording(jvm::jcmd);
    }

    /** Shows frames until there have been {@code count}, the target exits or nobody reads them. */
    public void run(PrintStream out, boolean onTerminal, long count) throws IOException, InterruptedException {
        if (!jvm.hasAgent()) {
            throw new UnusableInputException("process " + jvm.pid() + " does not have the tickswap agent; load it with"
                    + " 'tickswap attach " + jvm.pid() + " engine=jdk', which only records");
        }
        Screen screen = new Screen(jvm.pid(), out, onTerminal);
        Runtime.getRuntime().addShutdownHook(new Thread(this::stopRecording));
        try {
            recording.keepAlive(System.nanoTime());
            try (EventStream stream = EventStream.openRepository(repository())) {
                show(screen, follow(stream), count);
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

    /** Reads the stream on another thread, until the future completes. */
    private CompletableFuture<Void> follow(EventStream stream) {
        Board board = new Board(interval);
        Decoder decoder = new Decoder();
        stream.setOrdered(false);
        for (String name : Board.EVENTS) {
            stream.onEvent(name, recorded -> {
                Event event = decoder.decode(recorded);
                if (event != null) {
                    board.see(event);
                }
            });
        }
        stream.onFlush(() -> {
            Frame frame = board.frameIfDue();
            if (frame != null) {
                frames.add(frame);
            }
        });
        CompletableFuture<Void> reading = new CompletableFuture<>();
        stream.onError(reading::completeExceptionally);
        return reading.completeAsync(() -> {
            stream.start();
            return null;
        });
    }

    private void show(Screen screen, CompletableFuture<Void> reading, long count)
            throws IOException, InterruptedException {
        long quietPolls = 0;
        long overduePolls = interval.plus(SILENCE).toMillis() / POLL_MILLIS;
        for (long shown = 0; shown < count; ) {
            Frame frame = frames.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (frame != null) {
                if (!screen.show(frame)) {
                    return;
                }
                shown++;
                quietPolls = 0;
            } else if (jvm.exitsWithin(0)) {
                sayExited();
                return;
            } else if (reading.isDone()) {
                throw new IOException("its events stopped"
                        + reading.handle((done, failure) -> failure == null ? "" : ": " + failure.getMessage())
                                .join());
            } else if (++quietPolls == overduePolls) {
                notices.accept("process " + jvm.pid() + " has sent nothing for "
                        + Units.duration(interval.plus(SILENCE).toNanos())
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
