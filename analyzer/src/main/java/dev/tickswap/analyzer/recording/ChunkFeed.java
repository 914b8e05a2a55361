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
 * <p>Other threads copy and decode the next chunks side by side. Each stops when its chunk's turn has come or its share of
 * the heap is full, and the caller decodes the rest as it goes. So nobody waits, and a chunk can be larger than the heap.
 */
final class ChunkFeed implements Closeable {
    /** The heap to allow for each parser, with its chunk's constants and rare events. */
    private static final long PARSER_BYTES = 100L << 20;

    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MOST_AHEAD = (int) Math.max(1, Math.min(CORES, HEAP_BYTES / PARSER_BYTES)) - 1;

    /**
     * The timers that are decoded before their turn take about 100 bytes each, and an eighth of the heap in all. Of two
     * cores, the JDK's parser and the JIT compiler fill the second, and keeping timers would only add garbage collection.
     */
    private static final int MOST_TIMERS =
            CORES <= 2 ? 0 : (int) Math.min(1_000_000, HEAP_BYTES / 8 / 100 / (MOST_AHEAD + 1));

    /** One permit for each chunk that is decoded before its turn, in all feeds together. */
    private static final Semaphore AHEAD = new Semaphore(MOST_AHEAD);

    private final Iterator<Chunk> chunks;
    private final BiFunction<Chunk, Path, ChunkReader> readers;
    private final ChunkCopier copier = new ChunkCopier();
    private final Queue<Job> jobs = new ArrayDeque<>();
    private Semaphore lastCopied = new Semaphore(1);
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

    private void start() {
        Job job = new Job(chunks.next(), lastCopied);
        lastCopied = job.copied;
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

    private final class Job implements Closeable {
        final Semaphore copied = new Semaphore(0);
        final Thread thread;
        private volatile boolean isAwaited;
        private @Nullable Path copy;
        private @Nullable ChunkReader reader;

        /** Why there is no reader: the copy failed, or the thread died, as of a full heap. */
        private @Nullable Throwable failure;

        Job(Chunk chunk, Semaphore previousCopied) {
            thread = new Thread(() -> run(chunk, previousCopied), "chunk reader");
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((self, thrown) -> failure = thrown);
        }

        private void run(Chunk chunk, Semaphore previousCopied) {
            try {
                // Gzip cannot seek, so the chunks are copied in order.
                previousCopied.acquireUninterruptibly();
                copy = copier.copy(chunk);
            } catch (IOException e) {
                failure = e;
                return;
            } finally {
                copied.release();
            }
            ChunkReader parser = readers.apply(chunk, copy);
            parser.parse();
            parser.readAhead(MOST_TIMERS, () -> !isAwaited);
            reader = parser;
        }

        void handOver(Consumer<Event> context, Consumer<Event> timers) throws IOException {
            join();
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("interrupted");
            } else if (failure instanceof Error error) {
                throw error;
            } else if (failure instanceof RuntimeException fault) {
                throw fault;
            } else if (reader == null) {
                throw failure instanceof IOException unreadable ? unreadable : new IOException(failure);
            }
            reader.context().forEach(context);
            reader.readTimers(timers);
        }

        @Override
        public void close() throws IOException {
            join();
            if (copy != null) {
                Files.deleteIfExists(copy);
            }
        }

        private void join() {
            isAwaited = true;
            try {
                thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
