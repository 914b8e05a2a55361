package dev.tickswap.analyzer.recording;

import static dev.tickswap.analyzer.recording.ChunkInput.NUMBER;
import static dev.tickswap.analyzer.recording.ChunkInput.TEXT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tickswap.core.event.Event;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Reads the adds, fires and cancels of one chunk straight from its bytes. They are nearly all of a recording, and the
 * JDK's parser, which boxes every field, takes longer over them than the whole analysis.
 *
 * <p>An event is its size, its type's id, and the fields that the chunk's metadata lists for that type. A text is in
 * place, or it is a key to one of the chunk's checkpoints, which may come later. A field that an older format lacks
 * reads as 0, and one that a newer format adds is skipped.
 */
final class TimerReader {
    private static final Map<String, Class<? extends Event>> RECORDS = Map.of(
            "tickswap.TimerAdd", Event.Add.class,
            "tickswap.TimerFire", Event.Fire.class,
            "tickswap.TimerCancel", Event.Cancel.class);

    /** An event starts with its size and its type's id. */
    private static final int[] HEAD = {NUMBER, NUMBER};

    private final ChunkInput in;
    private final long chunkSize;
    private final long startNanos;
    private final long startTicks;
    private final double ticksPerNano;
    private final Map<Long, String> pooledTexts = new HashMap<>();
    private final long[] head = new long[HEAD.length];
    private final Layout[] layouts;

    /** Where the event that is being read ends. */
    private long end;

    /** The fields of one type, with the latest event's values. One more value stays empty, for absent fields. */
    private final class Layout {
        final long id;
        final Class<?> record;
        final int[] widths;

        /** The field behind each of the record's components. */
        final int[] fields;

        /** For a text, its key, or 0 if it is among the {@link #texts}. */
        final long[] numbers;

        final @Nullable String[] texts;

        Layout(EventType type) {
            List<String> names =
                    type.getFields().stream().map(ValueDescriptor::getName).toList();
            id = type.getId();
            record = requireNonNull(RECORDS.get(type.getName()));
            widths = type.getFields().stream().mapToInt(TimerReader::width).toArray();
            fields = EventReader.fieldNames(record).stream()
                    .mapToInt(name -> names.contains(name) ? names.indexOf(name) : names.size())
                    .toArray();
            numbers = new long[names.size() + 1];
            texts = new String[names.size() + 1];
        }

        long number(int component) {
            return numbers[fields[component]];
        }

        /** Null also where JFR lost the text of a key. */
        @Nullable
        String text(int component) {
            long key = number(component);
            return key == 0 ? texts[fields[component]] : pooledTexts.get(key);
        }
    }

    /** Moves every event in time by {@code shiftNanos}. */
    TimerReader(ChunkInput in, Chunk chunk, Collection<EventType> types, long shiftNanos) throws IOException {
        this.in = in;
        this.chunkSize = chunk.size();
        this.startNanos = chunk.startNanos() + shiftNanos;
        this.startTicks = chunk.startTicks();
        this.ticksPerNano = chunk.ticksPerSecond() / 1e9;
        List<EventType> timers = types.stream()
                .filter(type -> RECORDS.containsKey(type.getName()))
                .toList();
        for (EventType type : timers) {
            check(Stream.of("schedulerId", "timerId", "task").allMatch(name -> type.getField(name) != null));
        }
        this.layouts = timers.stream().map(Layout::new).toArray(Layout[]::new);
        if (!timers.isEmpty()) {
            readPooledTexts(
                    chunk.lastCheckpointPosition(),
                    timers.get(0).getField("task").getTypeId());
        }
    }

    /**
     * Hands over the timers in the order of the file, from a position and for as long as {@code goOn} says so. Returns where
     * it stopped.
     *
     * @param others takes the type's id of each other event
     */
    long read(long from, BooleanSupplier goOn, Consumer<Event> sink, LongConsumer others) throws IOException {
        long position = from;
        for (; position < chunkSize && goOn.getAsBoolean(); position = end) {
            long id = enter(position);
            Layout layout = layoutOf(id);
            if (layout != null) {
                sink.accept(next(layout));
            } else {
                others.accept(id);
            }
        }
        return position;
    }

    /** Goes to the fields of the event at a position, and returns its type's id. */
    private long enter(long position) throws IOException {
        check(position >= Chunk.HEADER_SIZE);
        in.seek(position);
        in.nextNumbers(HEAD, head, 0);
        check(head[0] > 0 && head[0] <= chunkSize - position);
        end = position + head[0];
        return head[1];
    }

    private @Nullable Layout layoutOf(long id) {
        for (Layout layout : layouts) {
            if (layout.id == id) {
                return layout;
            }
        }
        return null;
    }

    private Event next(Layout layout) throws IOException {
        int[] widths = layout.widths;
        for (int field = 0; (field = in.nextNumbers(widths, layout.numbers, field)) < widths.length; field++) {
            layout.numbers[field] = 0;
            if (widths[field] == TEXT) {
                layout.texts[field] = nextText();
            } else {
                in.seek(in.position() + widths[field]);
            }
        }
        check(in.position() <= end);
        long time = timeNanos(layout.number(0));
        String task = requireNonNullElse(layout.text(3), Event.UNKNOWN);
        if (layout.record == Event.Add.class) {
            return new Event.Add(
                    time,
                    layout.number(1),
                    layout.number(2),
                    task,
                    layout.number(4),
                    layout.number(5),
                    layout.number(6) != 0,
                    (int) layout.number(7),
                    (int) layout.number(8));
        } else if (layout.record == Event.Cancel.class) {
            return new Event.Cancel(
                    time, layout.number(1), layout.number(2), task, layout.number(4) != 0, (int) layout.number(5));
        }
        return new Event.Fire(
                time,
                layout.number(1),
                layout.number(2),
                task,
                Math.max(0, timeNanos(layout.number(0) + layout.number(4)) - time),
                layout.number(5),
                layout.number(6),
                layout.number(7) != 0,
                layout.number(8),
                layout.number(9),
                layout.text(10),
                layout.number(11),
                layout.number(12),
                layout.number(13),
                layout.number(14),
                layout.number(15) != 0,
                (int) layout.number(16),
                layout.number(17));
    }

    /** Rounds as the JDK does for the other events. */
    private long timeNanos(long ticks) {
        return startNanos + (long) ((double) (ticks - startTicks) / ticksPerNano);
    }

    /** A text in place starts with 0 for null, 1 for empty, 3 for UTF-8, 4 for a number for each char, or 5 for Latin-1. */
    private @Nullable String nextText() throws IOException {
        byte form = in.nextByte();
        if (form == 0 || form == 1) {
            return form == 0 ? null : "";
        }
        long length = in.nextNumber();
        check(form >= 3 && form <= 5 && length >= 0 && length <= Math.min(end - in.position(), Integer.MAX_VALUE));
        char[] letters = new char[(int) length];
        for (int index = 0; index < letters.length; index++) {
            letters[index] = (char) (form == 4 ? in.nextNumber() : in.nextByte() & 0xFF);
        }
        String text = new String(letters);
        return form == 3 ? new String(text.getBytes(ISO_8859_1), UTF_8) : text;
    }

    /** Each checkpoint points to the one before. The JVM gives its texts checkpoints of their own, with one pool. */
    private void readPooledTexts(long lastCheckpoint, long textTypeId) throws IOException {
        long toEarlier;
        long position = lastCheckpoint;
        do {
            check(enter(position) == Chunk.CHECKPOINT_ID);
            in.nextNumber(); // time
            in.nextNumber(); // duration
            toEarlier = in.nextNumber();
            in.nextByte(); // kind
            for (long pools = in.nextNumber(); pools > 0 && in.nextNumber() == textTypeId; pools--) {
                for (long texts = in.nextNumber(); texts > 0; texts--) {
                    long key = in.nextNumber();
                    // Interned, so that the analysis finds a task of an earlier chunk without comparing letters.
                    pooledTexts.put(
                            key, requireNonNullElse(nextText(), Event.UNKNOWN).intern());
                }
            }
            position += toEarlier;
        } while (toEarlier < 0);
    }

    /** A flag reads as a number, and so does the key of a thread, a class or a stack. Java's events have no arrays. */
    private static int width(ValueDescriptor field) {
        return switch (field.getTypeName()) {
            case "java.lang.String" -> TEXT;
            case "byte" -> Byte.BYTES;
            case "float" -> Float.BYTES;
            case "double" -> Double.BYTES;
            default -> NUMBER;
        };
    }

    private static void check(boolean sound) throws IOException {
        if (!sound) {
            throw new ChunkReader.DamagedException();
        }
    }
}
