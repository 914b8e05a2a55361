package dev.tickswap.analyzer.recording;

import dev.tickswap.core.event.Event;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands over chunks' events on the caller's thread in the order of the file, so the result is the same on any number of
 * cores.
 *
 * <p>Other threads parse the next chunks' metadata, constants and rare events, side by side. The timers are decoded as
 * they are handed over, so they take no memory. Queueing them between threads costs more than it saves on two cores.
 */
final class ChunkFeed implements Closeable {
    /** The heap to allow for each parser, with its chunk's constants and rare events. */
    private static final long PARSER_BYTES = 100L << 20;

    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    private static final int MOST_AHEAD =
            (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), HEAP_BYTES / PARSER_BYTES)) - 1;

    /** One permit for each chunk that is decoded before its turn, in all feeds together. */
    private static final Semaphore AHEAD = new Semaphore(MOST_AHEAD);

    private final Iterator<Chunk> chunks;
    private final BiFunction<Chunk, Path, ChunkReader> readers;
    private final ChunkCopier copier = new ChunkCopier();
    private final Queue<Job> jobs = new ArrayDeque<>();
    private int permits;

    /** {@code readers} makes the reader of a chunk, given its copy. */
    ChunkFeed(List<Chunk> chunks, BiFunction<Chunk, Path, ChunkReader> readers) {
        this.chunks = chunks.iterator();
        this.readers = readers;
    }

    /** Hands over the next chunk: all other events, and then its timers. Returns false if it is damaged. */
    boolean next(Consumer<Event> context, Consumer<Event> timers) throws IOException {
        AHEAD.release(permits);
        permits = 0;
        if (jobs.isEmpty()) {
            start();
        }
        while ((permits < jobs.size() - 1 || chunks.hasNext()) && AHEAD.tryAcquire()) {
            if (++permits == jobs.size()) {
                start();
            }
        }
        Job job = jobs.remove();
        try (job) {
            job.handOver(context, timers);
            return true;
        } catch (ChunkReader.DamagedException e) {
            return false;
        }
    }

    private void start() throws IOException {
        Chunk chunk = chunks.next();
        Path copy = copier.copy(chunk);
        Job job = new Job(copy, readers.apply(chunk, copy));
        jobs.add(job);
        job.thread.start();
    }

    @Override
    public void close() throws IOException {
        AHEAD.release(permits);
        permits = 0;
        try (copier) {
            while (!jobs.isEmpty()) {
                jobs.remove().close();
            }
        }
    }

    private static final class Job implements Closeable {
        final Thread thread;
        private final Path copy;
        private final ChunkReader reader;

        /** What the thread died of, such as a full heap. */
        private volatile @Nullable Throwable failure;

        Job(Path copy, ChunkReader reader) {
            this.copy = copy;
            this.reader = reader;
            thread = new Thread(reader::parse, "chunk reader");
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((self, thrown) -> failure = thrown);
        }

        void handOver(Consumer<Event> context, Consumer<Event> timers) throws IOException {
            join();
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("interrupted");
            } else if (failure instanceof Error error) {
                throw error;
            }
            reader.context().forEach(context);
            reader.readTimers(timers);
        }

        @Override
        public void close() throws IOException {
            join();
            Files.deleteIfExists(copy);
        }

        private void join() {
            try {
                thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
