package dev.tickswap.core.event;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * How an event's record looks in a recording. Each component is one field, by these rules:
 *
 * <ul>
 *   <li>{@code timeNanos}, {@code durationNanos} and {@code threadId} are JFR's own, and the writer ignores them.
 *   <li>A name that ends in {@code Nanos} is a span, and one in {@code EpochMillis} an instant. The field drops the unit.
 *   <li>An enum is its {@code toString}. It needs a constant {@code UNKNOWN}, for what a newer agent may write.
 *   <li>A list of strings is one text with a line for each, and a list of longs is joined by slashes. Empty is null.
 *   <li>A record stands for its own components.
 * </ul>
 *
 * @param period JFR's default period; empty unless the event is periodic
 */
public record Schema(
        String name, String label, String description, String period, boolean stackTrace, List<Field> fields) {
    /** Raise it when a release adds an event or a field. None is ever renamed or removed. */
    public static final int FORMAT_VERSION = 3;

    /** The descriptions of the fields that most events have. */
    private static final Map<String, String> USUAL = Map.of(
            "schedulerId", "Unique within the JVM",
            "timerId", "Unique within the scheduler",
            "task", "The application's class or method, seen through wrappers");

    public enum Unit {
        NONE(""),
        SPAN("Nanos"),
        INSTANT("EpochMillis");

        private final String suffix;

        Unit(String suffix) {
            this.suffix = suffix;
        }
    }

    /** One field in a recording. Its {@code type} is a primitive or {@code String}. */
    public record Field(String name, String label, String description, Class<?> type, Unit unit) {}

    /** Every event that the agent writes. */
    public static List<Class<? extends Event>> types() {
        List<Class<? extends Event>> types = new ArrayList<>();
        for (Class<?> family : List.of(Event.class, EvidenceEvent.class)) {
            for (Class<?> type : family.getDeclaredClasses()) {
                if (type.isAnnotationPresent(Recorded.class)) {
                    types.add(type.asSubclass(Event.class));
                }
            }
        }
        return types;
    }

    /** JFR's name for one of the {@link #types}, as {@code tickswap.TimerAdd}. */
    public static String nameOf(Class<? extends Event> type) {
        return "tickswap." + or(recorded(type).name(), type.getSimpleName());
    }

    /** The same as {@link #period}, without the cost of reading the fields. */
    public static String periodOf(Class<? extends Event> type) {
        return recorded(type).period();
    }

    /** The schema of one of the {@link #types}. */
    public static Schema of(Class<? extends Event> type) {
        Recorded recorded = recorded(type);
        List<Field> fields = new ArrayList<>();
        addFields(type, fields);
        String label = or(recorded.label(), words(or(recorded.name(), type.getSimpleName())));
        return new Schema(
                nameOf(type), label, recorded.value(), recorded.period(), recorded.stackTrace(), List.copyOf(fields));
    }

    /** Whether JFR fills this component. */
    public static boolean isImplicit(RecordComponent component) {
        String name = component.getName();
        return name.equals("timeNanos") || name.equals("durationNanos") || name.equals("threadId");
    }

    /** The field of a component that is neither implicit nor a record. */
    public static Field field(RecordComponent component) {
        String own = component.getName();
        Unit unit = own.endsWith(Unit.SPAN.suffix)
                ? Unit.SPAN
                : own.endsWith(Unit.INSTANT.suffix) ? Unit.INSTANT : Unit.NONE;
        String name = own.substring(0, own.length() - unit.suffix.length());
        Class<?> type = component.getType().isPrimitive() ? component.getType() : String.class;
        Described described = component.getAnnotation(Described.class);
        if (described == null) {
            return new Field(name, words(name), USUAL.getOrDefault(name, ""), type, unit);
        }
        name = or(described.name(), name);
        return new Field(name, or(described.label(), words(name)), described.value(), type, unit);
    }

    /** Whether a component that is a list holds longs. */
    public static boolean holdsLongs(RecordComponent list) {
        return ((ParameterizedType) list.getGenericType()).getActualTypeArguments()[0] == Long.class;
    }

    static String spelling(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Recorded recorded(Class<? extends Event> type) {
        return Objects.requireNonNull(type.getAnnotation(Recorded.class), "not a recorded event");
    }

    private static void addFields(Class<?> type, List<Field> fields) {
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getType().isRecord()) {
                addFields(component.getType(), fields);
            } else if (!isImplicit(component)) {
                fields.add(field(component));
            }
        }
    }

    private static String or(String given, String derived) {
        return given.isEmpty() ? derived : given;
    }

    /** {@code freeFor} becomes {@code Free For}. */
    private static String words(String name) {
        StringBuilder words = new StringBuilder().append(Character.toUpperCase(name.charAt(0)));
        for (char letter : name.substring(1).toCharArray()) {
            words.append(Character.isUpperCase(letter) ? " " : "").append(letter);
        }
        return words.toString();
    }
}
