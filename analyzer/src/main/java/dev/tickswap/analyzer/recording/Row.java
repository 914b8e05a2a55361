package dev.tickswap.analyzer.recording;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over some fields of one kind of event, in the order in which they were named. For one thread.
 *
 * <p>JFR's API searches for a field by name on every read, which costs twice as much as parsing the event. The jar's
 * manifest opens {@code jdk.jfr.consumer} to us, so that the values can be read by position instead. Started in any
 * other way, or on a JDK that keeps them differently, this reads by name.
 */
final class Row {
    /** An event's values: those of its type's fields, less the start time and the duration in front. */
    private static final @Nullable VarHandle VALUES = openValues();

    private final List<String> names;
    private final int required;
    /** 0 for a field that the event lacks. */
    private final int[] placesFromEnd;

    private @Nullable EventType placedType;

    @SuppressWarnings("NullAway.Init")
    private RecordedEvent event;

    private int column;

    /** The fields after the first {@code required} came with later formats, and read as 0, false or null before. */
    Row(int required, String... names) {
        this.required = required;
        this.names = List.of(names);
        this.placesFromEnd = new int[names.length];
    }

    /** Moves to the first field of this event. */
    Row of(RecordedEvent next) {
        if (next.getEventType() != placedType) {
            place(next.getEventType());
        }
        event = next;
        column = 0;
        return this;
    }

    long nextLong() {
        return next() instanceof Number number ? number.longValue() : 0;
    }

    boolean nextBoolean() {
        return next() instanceof Boolean flag && flag;
    }

    @Nullable
    String nextText() {
        return next() instanceof String text ? text : null;
    }

    long nextThreadId() {
        return next() instanceof RecordedThread thread ? thread.getId() : 0;
    }

    private @Nullable Object next() {
        int index = column++;
        if (placesFromEnd[index] == 0) {
            return null;
        }
        if (VALUES == null) {
            return event.getValue(names.get(index));
        }
        Object[] values = (Object[]) VALUES.get((RecordedObject) event);
        return values[values.length - placesFromEnd[index]];
    }

    private void place(EventType type) {
        List<String> fields =
                type.getFields().stream().map(ValueDescriptor::getName).toList();
        if (!fields.containsAll(names.subList(0, required))) {
            throw new IllegalArgumentException(type.getName() + " lacks some of the fields " + names);
        }
        for (int i = 0; i < placesFromEnd.length; i++) {
            int index = fields.indexOf(names.get(i));
            placesFromEnd[i] = index < 0 ? 0 : fields.size() - index;
        }
        placedType = type;
    }

    private static @Nullable VarHandle openValues() {
        try {
            return MethodHandles.privateLookupIn(RecordedObject.class, MethodHandles.lookup())
                    .findVarHandle(RecordedObject.class, "objects", Object[].class);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
