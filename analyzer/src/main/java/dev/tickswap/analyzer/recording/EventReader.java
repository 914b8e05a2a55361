package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNull;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * Makes one kind of record from the JFR events of one type. For one thread.
 *
 * <p>Formats only add fields, so the whole migration of an older one is in {@link #absent}.
 *
 * <p>JFR's API searches for a field by name on every read, which costs twice as much as parsing the event. The jar's
 * manifest opens {@code jdk.jfr.consumer} to us, so that the values can be read by position instead. Started in any
 * other way, or on a JDK that keeps them differently, this reads by name.
 */
final class EventReader {
    /** An event's values: those of its type's fields, less the start time and the duration in front. */
    private static final @Nullable VarHandle VALUES = openValues();

    /** Kept with their parsed annotations, as each chunk needs new readers. */
    private static final Map<Class<?>, RecordComponent[]> COMPONENTS = new ConcurrentHashMap<>();

    private final EventType type;
    private final Constructor<?> constructor;
    private final Part[] parts;

    private enum Origin {
        TIME,
        DURATION,
        THREAD,
        FIELD,
        RECORD
    }

    /**
     * How one component is read.
     *
     * @param placeFromEnd its field's place among an event's values; 0 if the event lacks it
     * @param parse from the field's text, for an enum or a list
     * @param absent what it is without a value
     * @param optional it may be null
     */
    private record Part(
            Origin origin,
            String name,
            int placeFromEnd,
            @Nullable UnaryOperator<Object> parse,
            @Nullable Object absent,
            boolean optional,
            @Nullable EventReader inner) {}

    EventReader(Class<?> record, EventType type) {
        this.type = type;
        List<String> fields =
                type.getFields().stream().map(ValueDescriptor::getName).toList();
        if (Event.OfTimer.class.isAssignableFrom(record)
                && !fields.containsAll(List.of("schedulerId", "timerId", "task"))) {
            throw new IllegalArgumentException(type.getName() + " does not say which timer it is about");
        }
        RecordComponent[] components = COMPONENTS.computeIfAbsent(record, Class::getRecordComponents);
        parts = Arrays.stream(components)
                .map(component -> part(component, fields))
                .toArray(Part[]::new);

        try {
            constructor = record.getConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
        // Spares each call its access check.
        constructor.setAccessible(true);
    }

    /** Each chunk has types of its own, whose fields may differ. */
    boolean reads(EventType other) {
        return other == type;
    }

    Event read(RecordedEvent event, long timeNanos) {
        return (Event) requireNonNull(make(event, timeNanos, false));
    }

    /** Null if they can be read by name only. */
    static Object @Nullable [] valuesOf(RecordedEvent event) {
        return VALUES == null ? null : (Object[]) VALUES.get((RecordedObject) event);
    }

    /** The value of one component's field, as JFR has it; null if the event lacks it. */
    @Nullable
    Object value(RecordedEvent event, Object @Nullable [] values, int component) {
        Part part = parts[component];
        return part.placeFromEnd == 0
                ? null
                : values == null ? event.getValue(part.name) : values[values.length - part.placeFromEnd];
    }

    static long durationNanos(RecordedEvent event) {
        return Math.max(0, event.getDuration().toNanos());
    }

    static long threadId(@Nullable Object thread) {
        return thread instanceof RecordedThread recorded ? recorded.getId() : 0;
    }

    /** An {@code optional} record is null if none of its fields holds text. */
    private @Nullable Object make(RecordedEvent event, long timeNanos, boolean optional) {
        @Nullable Object[] arguments = new Object[parts.length];
        Object[] values = valuesOf(event);
        boolean anyText = false;
        for (int index = 0; index < parts.length; index++) {
            Part part = parts[index];
            Object value = value(event, values, index);
            anyText |= value instanceof String;
            arguments[index] = switch (part.origin) {
                case TIME -> timeNanos;
                case DURATION -> durationNanos(event);
                case THREAD -> threadId(value);
                case FIELD -> value == null ? part.absent : part.parse == null ? value : part.parse.apply(value);
                case RECORD -> requireNonNull(part.inner).make(event, timeNanos, part.optional);
            };
        }
        try {
            return optional && !anyText ? null : constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot read " + type.getName(), e);
        }
    }

    private Part part(RecordComponent component, List<String> fields) {
        Class<?> own = component.getType();
        boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        Origin origin = switch (component.getName()) {
            case "timeNanos" -> Origin.TIME;
            case "durationNanos" -> Origin.DURATION;
            case "threadId" -> Origin.THREAD;
            default -> own.isRecord() ? Origin.RECORD : Origin.FIELD;
        };
        String name =
                origin == Origin.FIELD ? Schema.field(component).name() : origin == Origin.THREAD ? "eventThread" : "";
        int index = fields.indexOf(name);
        UnaryOperator<Object> parse = parser(component);
        return new Part(
                origin,
                name,
                index < 0 ? 0 : fields.size() - index,
                parse,
                optional ? null : parse != null ? parse.apply("") : absent(own),
                optional,
                origin == Origin.RECORD ? new EventReader(own, type) : null);
    }

    /** What a field reads as where an older format lacks it, or JFR lost its text. An int fits a long as well. */
    private static Object absent(Class<?> type) {
        return type == String.class ? Event.UNKNOWN : type == boolean.class ? (Object) false : (Object) 0;
    }

    private static @Nullable UnaryOperator<Object> parser(RecordComponent component) {
        if (component.getType().isEnum()) {
            Map<Object, Object> constants = new HashMap<>();
            for (Object constant : component.getType().getEnumConstants()) {
                constants.put(constant.toString(), constant);
            }
            return text -> constants.getOrDefault(text, constants.get(Event.UNKNOWN));
        } else if (component.getType() != List.class) {
            return null;
        } else if (Schema.holdsLongs(component)) {
            return text -> text.equals("")
                    ? List.of()
                    : Arrays.stream(text.toString().split("/"))
                            .map(Long::valueOf)
                            .toList();
        }
        return text -> text.toString().lines().toList();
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
