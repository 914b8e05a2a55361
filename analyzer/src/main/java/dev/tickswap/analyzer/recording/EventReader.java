package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNull;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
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
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/**
 * Makes one kind of record from the JFR events of one type. For one thread.
 *
 * <p>Formats only add fields, so the whole migration of an older one is in {@link #absent}.
 */
final class EventReader {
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
     * @param present the event has its field
     * @param parse from the field's text, for an enum or a list
     * @param absent what it is without a value
     * @param optional it may be null
     */
    private record Part(
            Origin origin,
            String name,
            boolean present,
            @Nullable UnaryOperator<Object> parse,
            @Nullable Object absent,
            boolean optional,
            @Nullable EventReader inner) {}

    EventReader(Class<?> record, EventType type) {
        this.type = type;
        List<String> fields =
                type.getFields().stream().map(ValueDescriptor::getName).toList();
        RecordComponent[] components = components(record);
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

    /** The name of the field behind each of a record's components. */
    static List<String> fieldNames(Class<?> record) {
        return Arrays.stream(components(record)).map(EventReader::fieldName).toList();
    }

    private static RecordComponent[] components(Class<?> record) {
        return COMPONENTS.computeIfAbsent(record, Class::getRecordComponents);
    }

    private static String fieldName(RecordComponent component) {
        return switch (component.getName()) {
            case "timeNanos" -> "startTime";
            case "durationNanos" -> "duration";
            case "threadId" -> "eventThread";
            default -> Schema.field(component).name();
        };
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
        boolean anyText = false;
        for (int index = 0; index < parts.length; index++) {
            Part part = parts[index];
            Object value = part.present ? event.getValue(part.name) : null;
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
        String name = fieldName(component);
        UnaryOperator<Object> parse = parser(component);
        return new Part(
                origin,
                name,
                origin != Origin.RECORD && fields.contains(name),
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
}
