package dev.tickswap.analyzer.recording;

import dev.tickswap.core.event.Event;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes chunks side by side, and hands over their events on the caller's thread in the order of the file. So the
 * result is the same on any number of cores.
 *
 * <p>Each chunk has a thread, which waits when its queue is full. A chunk can be larger than the heap, so the queues
 * are bounded by events: together they take at most about a quarter of the heap, however many recordings are read.
 */
final class ChunkFeed implements Closeable {
    private static final int BATCH_EVENTS = 4096;
    private static final int BYTES_PER_EVENT = 100;

    /** The heap to allow for each parser, with its chunk's constants and rare events. */
    private static final long PARSER_BYTES = 100L << 20;

    /** About a whole chunk of the usual size. */
    private static final int MOST_BATCHES = 128;

    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    private static final int MOST_AHEAD =
            (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), HEAP_BYTES / PARSER_BYTES)) - 1;
    private static final int BATCHES = (int)
            Math.max(2, Math.min(MOST_BATCHES, HEAP_BYTES / 8 / (MOST_AHEAD + 1) / (BATCH_EVENTS * BYTES_PER_EVENT)));

    /** One permit for each chunk that is decoded before its turn, in all feeds together. */
    private static final Semaphore AHEAD = new Semaphore(MOST_AHEAD);

    private final Iterator<Chunk> chunks;
    private final BiFunction<Chunk, Path, ChunkReader> readers;
    private final ChunkCopier copier = new ChunkCopier();
    private final Queue<Job> jobs = new ArrayDeque<>();
    private int permits;

    private sealed interface Batch {}

    private record Events(List<Event> events, boolean timers) implements Batch {}

    private record End(@Nullable Throwable failure) implements Batch {}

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
        Job job = jobs.element();
        Batch batch = job.take();
        for (; batch instanceof Events some; batch = job.take()) {
            some.events.forEach(some.timers ? timers : context);
        }
        jobs.remove().stop();
        Throwable failure = ((End) batch).failure;
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException fault) {
            throw fault;
        } else if (failure instanceof IOException unreadable && !(failure instanceof ChunkReader.DamagedException)) {
            throw unreadable;
        }
        return failure == null;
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
                jobs.remove().stop();
            }
        }
    }

    private static final class Job {
        final Thread thread = new Thread(this::run, "chunk reader");
        private final BlockingQueue<Batch> queue = new ArrayBlockingQueue<>(BATCHES);
        private final Path copy;
        private final ChunkReader reader;
        private List<Event> batch = new ArrayList<>();
        private boolean timers;
        private volatile boolean stopped;

        /** Why the chunk was not read to its end, if it was not. */
        private volatile @Nullable Throwable failure;

        Job(Path copy, ChunkReader reader) {
            this.copy = copy;
            this.reader = reader;
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((self, thrown) -> failure = thrown);
        }

        private void run() {
            try {
                reader.readContext(this::add);
                flush();
                timers = true;
                reader.readTimers(this::add);
            } catch (IOException e) {
                failure = e;
            }
            flush();
            put(new End(failure));
        }

        private void add(Event event) {
            batch.add(event);
            if (batch.size() == BATCH_EVENTS) {
                flush();
            }
        }

        private void flush() {
            put(new Events(batch, timers));
            batch = new ArrayList<>(BATCH_EVENTS);
        }

        private void put(Batch next) {
            try {
                if (!stopped) {
                    queue.put(next);
                    return;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            throw new CancellationException();
        }

        /** A thread that dies, as of a full heap, queues no end. */
        Batch take() throws InterruptedIOException {
            try {
                while (true) {
                    boolean alive = thread.isAlive();
                    Batch next = queue.poll(100, TimeUnit.MILLISECONDS);
                    if (next != null || !alive) {
                        return next != null ? next : new End(failure);
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            }
        }

        void stop() throws IOException {
            stopped = true;
            queue.clear();
            try {
                thread.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            Files.deleteIfExists(copy);
        }
    }
}
