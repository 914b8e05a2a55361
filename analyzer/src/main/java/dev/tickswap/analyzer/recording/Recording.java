package dev.tickswap.analyzer.recording;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import jdk.jfr.consumer.EventStream;
import org.jspecify.annotations.Nullable;

/** All that the given files hold of one JVM, each chunk once and in order. {@link Recordings#find} makes these. */
public final class Recording {
    private final List<Chunk> chunks;
    private final List<String> warnings;
    private final String source;
    private volatile boolean shownAgent;

    /** Decodes events of the JDK's that only the report without the agent needs. */
    public interface JdkEvents {
        /** Is called for each chunk. Every event's time is to be moved by {@code shiftNanos}. */
        void subscribe(EventStream chunk, long shiftNanos, Consumer<Event> sink);
    }

    Recording(List<Chunk> chunks, List<String> warnings) {
        this(chunks, warnings, pathOf(chunks));
    }

    private Recording(List<Chunk> chunks, List<String> warnings, String source) {
        this.source = source;
        this.chunks = List.copyOf(chunks);
        this.warnings = List.copyOf(warnings);
    }

    /** What a report calls it: its path, unless it has been {@link #named}. */
    public String source() {
        return source;
    }

    Recording named(String name) {
        return new Recording(chunks, warnings, name);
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
        return chunks.stream().mapToLong(Chunk::size).sum();
    }

    /** The start, in nanoseconds since the epoch. */
    public long startNanos() {
        return chunks.get(0).startNanos();
    }

    public long durationNanos() {
        Chunk last = chunks.get(chunks.size() - 1);
        return Math.max(0, last.endNanos() + shiftNanos(last) - startNanos());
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

    /** The same, but the events that only rules understand come as {@link Event.Raw}, with all their fields. */
    public List<String> readWithRawEvidence(Consumer<Event> sink, LongConsumer progress) {
        return read(sink, progress, true, null);
    }

    /** Like {@link #read(Consumer, LongConsumer)}, with more of the JDK's events, and no need for the agent's. */
    public List<String> readWithoutAgent(JdkEvents more, Consumer<Event> sink, LongConsumer progress) {
        return read(sink, progress, false, more);
    }

    /** Whether a reading so far has met an event of the agent's. */
    public boolean hasShownAgent() {
        return shownAgent;
    }

    private List<String> read(
            Consumer<Event> sink, LongConsumer progress, boolean rawEvidence, @Nullable JdkEvents more) {
        Completeness completeness = new Completeness(source, pathOf(chunks), startNanos());
        Consumer<Event> seen = completeness::see;
        try (ChunkReader reader = new ChunkReader()) {
            for (Chunk chunk : chunks) {
                long shiftNanos = shiftNanos(chunk);
                try {
                    reader.open(chunk, new Decoder(shiftNanos, rawEvidence));
                    if (more == null) {
                        reader.readContext(seen.andThen(sink));
                    } else {
                        reader.readContext(
                                (stream, events) -> more.subscribe(stream, shiftNanos, events), seen.andThen(sink));
                    }
                    reader.readTimers(sink);
                } catch (ChunkReader.DamagedException e) {
                    completeness.damaged();
                }
                shownAgent = completeness.sawAgent();
                sink.accept(new Event.ChunkEnd(chunk.endNanos() + shiftNanos));
                progress.accept(chunk.size());
            }
        } catch (IOException e) {
            throw Recordings.unreadable(source(), e);
        }
        completeness.checkUsable(chunks.size(), more == null);
        List<String> all = new ArrayList<>(warnings);
        all.addAll(completeness.warnings(chunks.size()));
        return all;
    }

    /** What the agent says of its JVM, if it ran in the first chunk. This reads that chunk. */
    public Optional<Event.Agent> jvm() {
        List<Event.Agent> found = new ArrayList<>();
        try (ChunkReader reader = new ChunkReader()) {
            reader.open(chunks.get(0), new Decoder());
            reader.readContext(event -> {
                if (event instanceof Event.Agent agent) {
                    found.add(agent);
                }
            });
        } catch (IOException e) {
            // Reading it in full will meet the same failure, and report it.
            return Optional.empty();
        }
        return found.stream().findFirst();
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
