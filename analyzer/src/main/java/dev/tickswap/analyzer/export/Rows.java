package dev.tickswap.analyzer.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Recorded;
import dev.tickswap.core.event.Schema;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes events as rows. Each component of an event's record fills the {@link Column} of its name, and
 * one that has no column goes into {@code details}.
 */
final class Rows implements Exporter.Writer {
    private static final int REMEMBERED_CELLS = 10_000;
    private static final JsonMapper DETAILS = new JsonMapper();

    /** These are left empty where they are 0 or false, which is also how a format that lacks them reads. */
    private static final Set<Column> SPARSE = EnumSet.of(
            Column.HAND_OFF_NANOS,
            Column.OUTSIDE_SAMPLE,
            Column.HANDLED,
            Column.REARM,
            Column.CASCADES,
            Column.CASCADES_MOVED,
            Column.PEAK_WEIGHT,
            Column.PEAK_RUN_WEIGHT);

    private static final Set<Column> NOT_IN_FORMAT_1 =
            EnumSet.of(Column.GENERATION, Column.GENERATION_START_MILLIS, Column.AUTO_TICK, Column.LOST_REPORTS);

    /** A total under {@code moved} would be summed with the cascades' own rows. */
    private static final Map<String, Column> RENAMED =
            Map.of("Totals.moved", Column.CASCADES_MOVED, "DataLoss.bytes", Column.LOST_BYTES);

    private static final Set<String> LEFT_OUT = Set.of("timeNanos", "threadId", "collector");

    private final Format format;
    private final JsonGenerator out;
    private final Map<Class<?>, List<Part>> parts = new HashMap<>();
    /** A few names fill nearly every row, and making one safe costs more than writing it. */
    private final Map<String, String> cells = new HashMap<>();

    private record Part(
            Method accessor, String key, @Nullable Column column) {}

    Rows(Format format, JsonGenerator out) {
        this.format = format;
        this.out = out;
    }

    @Override
    public void write(Recording recording, Event event) throws IOException {
        String name = nameOf(event);
        if (name == null) {
            return;
        }
        out.writeStartObject();
        put(Column.EVENT, name);
        put(Column.SOURCE, recording.source());
        put(Column.RECORDING_START_NANOS, recording.wholeSpan().fromNanos());
        put(Column.TIME_NANOS, event.timeNanos());
        Map<String, Object> details = new LinkedHashMap<>();
        if (event instanceof Event.Raw raw) {
            // These are rare, and have dozens of fields between them that would widen every row of a CSV file.
            put(Column.DURATION_NANOS, raw.durationNanos());
            put(Column.SCHEDULER_ID, raw.fields().get("schedulerId"));
            put(Column.TASK, raw.fields().get("task"));
            details = raw.fields();
        } else {
            putComponents(event, event, details);
        }
        put(Column.DETAILS, details.isEmpty() ? null : DETAILS.writeValueAsString(details));
        format.endRow(out);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    /** Null for those that describe the file rather than the JVM. */
    private static @Nullable String nameOf(Event event) {
        if (event.getClass().isAnnotationPresent(Recorded.class)) {
            return Schema.nameOf(event.getClass());
        } else if (event instanceof Event.Raw raw) {
            return raw.type();
        } else if (event instanceof Event.Pause pause) {
            return pause.collector() ? "jdk.GCPhasePause" : "jdk.Safepoint";
        } else if (event instanceof Event.AllocationStall) {
            return "jdk.ZAllocationStall";
        } else if (event instanceof Event.Collector) {
            return "jdk.GCConfiguration";
        }
        return event instanceof Event.DataLoss ? "jdk.DataLoss" : null;
    }

    private void putComponents(Event event, Object record, Map<String, Object> details) throws IOException {
        for (Part part : parts.computeIfAbsent(record.getClass(), Rows::partsOf)) {
            Object value;
            try {
                value = part.accessor.invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            if (value instanceof Record inner) {
                putComponents(event, inner, details);
            } else if (value != null && part.column == null) {
                details.put(part.key, value instanceof Enum<?> ? value.toString() : value);
            } else if (value != null && part.column != null && applies(event, part.column, value)) {
                put(part.column, value);
            }
        }
    }

    private static List<Part> partsOf(Class<?> record) {
        List<Part> found = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            String own = component.getName().replace("EpochMillis", "Millis");
            if (!LEFT_OUT.contains(own)) {
                Schema.Field field = Schema.field(component);
                String key = field.name() + (field.unit() == Schema.Unit.SPAN ? "Nanos" : "");
                Column column = Column.named(key).or(() -> Column.named(own)).orElse(null);
                Method accessor = component.getAccessor();
                // Spares each call its access check.
                accessor.setAccessible(true);
                found.add(new Part(accessor, key, RENAMED.getOrDefault(record.getSimpleName() + "." + own, column)));
            }
        }
        return found;
    }

    private static boolean applies(Event event, Column column, Object value) {
        if (column == Column.WEIGHT) {
            boolean alone =
                    value.equals(0) || value.equals(1) || (event instanceof Event.Fire fire && fire.outsideSample());
            return !alone || event instanceof Event.CallCost;
        } else if (NOT_IN_FORMAT_1.contains(column)) {
            return !(event instanceof Event.Agent agent && agent.formatVersion() == 1)
                    && !(event instanceof Event.Stats stats && stats.generationStartEpochMillis() == 0);
        }
        return !SPARSE.contains(column)
                || (value instanceof Number number ? number.longValue() != 0 : value.equals(true));
    }

    private void put(Column column, @Nullable Object value) throws IOException {
        if (value instanceof Number number) {
            out.writeFieldName(column.key());
            out.writeNumber(number.longValue());
        } else if (value instanceof Boolean flag) {
            out.writeFieldName(column.key());
            out.writeBoolean(flag);
        } else if (value instanceof List<?> list) {
            put(
                    column,
                    list.stream()
                            .map(String::valueOf)
                            .collect(Collectors.joining(column == Column.LEVELS ? "/" : " ")));
        } else if (value != null && !value.toString().isEmpty()) {
            if (cells.size() == REMEMBERED_CELLS) {
                cells.clear();
            }
            out.writeFieldName(column.key());
            out.writeString(cells.computeIfAbsent(value.toString(), format::cell));
        }
    }
}
