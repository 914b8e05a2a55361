package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import jdk.jfr.EventType;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** All that the given files hold of one JVM, each chunk once and in order. {@link Recordings#find} makes these. */
public final class Recording {
    /** How far past a stretch to read, for the runs and the overdue tasks of its end. Longer runs show in statistics. */
    private static final long READ_ON_NANOS = 3_000_000_000L;

    private final List<Chunk> chunks;
    private final List<String> warnings;
    private final String source;
    /** Null for the whole recording. */
    private final @Nullable Span stretch;

    private volatile boolean shownAgent;

    /** Decodes events of the JDK's that only the report without the agent needs. */
    public interface JdkEvents {
        /**
         * What to do with one chunk's events, by their names. Every event's time is to be moved by {@code shiftNanos}.
         *
         * @param types the chunk's types by id, which are filled in before its first event
         */
        Map<String, Consumer<RecordedEvent>> decoders(
                Map<Long, EventType> types, long shiftNanos, Consumer<Event> sink);
    }

    Recording(List<Chunk> chunks, List<String> warnings) {
        this(chunks, warnings, pathOf(chunks), null);
    }

    private Recording(List<Chunk> chunks, List<String> warnings, String source, @Nullable Span stretch) {
        this.stretch = stretch;
        this.source = source;
        this.chunks = List.copyOf(chunks);
        this.warnings = List.copyOf(warnings);
    }

    /** What a report calls it: its path, unless it has been {@link #named}. */
    public String source() {
        return source;
    }

    Recording named(String name) {
        return new Recording(chunks, warnings, name, stretch);
    }

    /** Only this stretch, which must overlap one of its chunks. See {@link StretchFilter} for what is then read. */
    Recording within(Span wanted) {
        return new Recording(chunks, warnings, source, wanted.within(wholeSpan()));
    }

    /** Whether any of that time was recorded. A JVM's dumps may have gaps between them. */
    boolean overlaps(Span span) {
        return !chunksIn(span).isEmpty();
    }

    /** The file as the user named it, or the folder of a recording that lies in several files. */
    private static String pathOf(List<Chunk> chunks) {
        Path first = chunks.get(0).file();
        Path folder = first.getParent();
        boolean oneFile = chunks.stream().allMatch(chunk -> chunk.file().equals(first));
        return (oneFile || folder == null ? first : folder).toString();
    }

    /** The unpacked size, which is what {@link #read} reports its progress in. */
    public long sizeBytes() {
        return chunksToRead(0).stream().mapToLong(Chunk::size).sum();
    }

    /** The time that a reading covers. */
    public Span span() {
        return stretch == null ? wholeSpan() : stretch;
    }

    /** The time that the files cover, whatever the stretch. */
    public Span wholeSpan() {
        long startNanos = chunks.get(0).startNanos();
        return new Span(
                startNanos,
                Math.max(startNanos, spanOf(chunks.get(chunks.size() - 1)).toNanos()));
    }

    /** Whether {@code --from} or {@code --to} has narrowed it. */
    public boolean isStretch() {
        return stretch != null;
    }

    /** The start of its {@link #span}. */
    public long startNanos() {
        return span().fromNanos();
    }

    public long durationNanos() {
        return span().durationNanos();
    }

    /** Like {@link #read(Consumer, LongConsumer)}, without progress. */
    public List<String> read(Consumer<Event> sink) {
        return read(sink, bytes -> {});
    }

    /**
     * Streams the events, chunk by chunk and not in order of time. A chunk's adds, fires and cancels come after all its
     * other events. May be called again, from any thread.
     *
     * @param progress told how many more bytes have been read
     * @return a sentence for each way in which the events are incomplete
     * @throws UnusableInputException if the files cannot be read, or the agent wrote nothing in them
     */
    public List<String> read(Consumer<Event> sink, LongConsumer progress) {
        return read(sink, progress, false, null);
    }

    /**
     * The same, but the events that only rules understand come as {@link Event.Raw}, with all their fields. Of a stretch
     * it gives the events that began in it, as they were recorded, and whatever says that the agent ran.
     */
    public List<String> readWithRawEvidence(Consumer<Event> sink, LongConsumer progress) {
        return read(sink, progress, true, null);
    }

    /** Like {@link #read(Consumer, LongConsumer)}, with more of the JDK's events, and no need for the agent's. Of a stretch it gives the chunks around it whole. */
    public List<String> readWithoutAgent(JdkEvents more, Consumer<Event> sink, LongConsumer progress) {
        return read(sink, progress, false, more);
    }

    /** Whether a reading so far has met an event of the agent's. */
    public boolean hasShownAgent() {
        return shownAgent;
    }

    private List<String> read(
            Consumer<Event> sink, LongConsumer progress, boolean rawEvidence, @Nullable JdkEvents more) {
        // Without the agent, a task that is stuck shows only against the thread dumps before it.
        List<Chunk> wanted = chunksToRead(more == null ? 0 : READ_ON_NANOS);
        Completeness completeness =
                new Completeness(source, pathOf(chunks), chunks.get(0).startNanos());
        try (ChunkFeed feed = feed(wanted, rawEvidence, more)) {
            List<Chunk> inside = chunksIn(span());
            StretchFilter filter = stretch == null || rawEvidence || more != null ? null : filter(inside, sink);
            Consumer<Event> kept = filter != null ? filter : stretch == null || more != null ? sink : begunInside(sink);
            for (Chunk chunk : wanted) {
                if (filter != null && chunk == inside.get(0)) {
                    filter.starts();
                }
                if (filter != null && chunk == inside.get(inside.size() - 1)) {
                    filter.ends();
                }
                Consumer<Event> seen = completeness::see;
                if (!feed.next(seen.andThen(kept), kept)) {
                    completeness.damaged();
                }
                shownAgent = completeness.sawAgent();
                kept.accept(new Event.ChunkEnd(spanOf(chunk).toNanos()));
                progress.accept(chunk.size());
            }
        } catch (IOException e) {
            throw Recordings.unreadable(source(), e);
        }
        completeness.checkUsable(wanted.size(), more == null);
        List<String> all = new ArrayList<>(warnings);
        all.addAll(completeness.warnings(wanted.size()));
        return all;
    }

    private ChunkFeed feed(List<Chunk> wanted, boolean rawEvidence, @Nullable JdkEvents more) {
        return new ChunkFeed(
                wanted, (chunk, copy) -> new ChunkReader(chunk, copy, shiftNanos(chunk), rawEvidence, more));
    }

    /** This reads the chunks at the two ends of the stretch. */
    private StretchFilter filter(List<Chunk> inside, Consumer<Event> sink) throws IOException {
        Edge start = new Edge(span().fromNanos());
        Edge end = new Edge(span().toNanos());
        List<Chunk> ends = inside.size() == 1 ? inside : List.of(inside.get(0), inside.get(inside.size() - 1));
        try (ChunkFeed feed = feed(ends, false, null)) {
            for (Consumer<Event> edge : inside.size() == 1 ? List.of(start.andThen(end)) : List.of(start, end)) {
                feed.next(edge, edge);
            }
        }
        return new StretchFilter(span(), start, end, sink);
    }

    private Consumer<Event> begunInside(Consumer<Event> sink) {
        Span span = span();
        return event -> {
            if (span.contains(event.timeNanos()) || event instanceof Event.Agent || event instanceof Event.ChunkEnd) {
                sink.accept(event);
            }
        };
    }

    private List<Chunk> chunksToRead(long leadNanos) {
        return stretch == null
                ? chunks
                : chunksIn(new Span(stretch.fromNanos() - leadNanos, stretch.toNanos() + READ_ON_NANOS));
    }

    private List<Chunk> chunksIn(Span span) {
        return chunks.stream()
                .filter(chunk -> spanOf(chunk).within(span).durationNanos() > 0)
                .toList();
    }

    private Span spanOf(Chunk chunk) {
        long startNanos = chunk.startNanos() + shiftNanos(chunk);
        return new Span(startNanos, startNanos + chunk.elapsedNanos());
    }

    /** What the agent says of its JVM, if it ran in the first chunk. This reads that chunk. */
    public Optional<Event.Agent> jvm() {
        try (ChunkCopier copier = new ChunkCopier()) {
            Path copy = copier.copy(chunks.get(0));
            try {
                ChunkReader reader = new ChunkReader(chunks.get(0), copy, 0, false, null);
                reader.parse();
                return reader.context().stream()
                        .filter(Event.Agent.class::isInstance)
                        .map(Event.Agent.class::cast)
                        .findFirst();
            } finally {
                Files.deleteIfExists(copy);
            }
        } catch (IOException e) {
            // Reading it in full will meet the same failure, and report it.
            return Optional.empty();
        }
    }

    /** What tells this JVM from all others. */
    Optional<String> identity() {
        return jvm().map(agent -> agent.host() + " " + agent.pid() + " " + agent.startedEpochMillis());
    }

    /** Appends a later recording of the same JVM. */
    Recording followedBy(Recording later) {
        List<Chunk> allChunks = new ArrayList<>(chunks);
        allChunks.addAll(later.chunks);
        List<String> allWarnings = new ArrayList<>(warnings);
        allWarnings.addAll(later.warnings);
        allWarnings.add(later.source() + " continues the JVM of " + source()
                + " after a gap; the totals cover the gap, the other figures do not");
        return new Recording(allChunks, allWarnings);
    }

    /** JFR dates each chunk by the wall clock. This puts it on the first one's time line, should that clock step. */
    private long shiftNanos(Chunk chunk) {
        Chunk first = chunks.get(0);
        long sinceFirstNanos = (long) ((chunk.startTicks() - first.startTicks()) * (1e9 / first.ticksPerSecond()));
        return first.startNanos() + sinceFirstNanos - chunk.startNanos();
    }
}
