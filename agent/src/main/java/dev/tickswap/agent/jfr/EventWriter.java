package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Privileged;
import dev.tickswap.agent.internals.Undo;
import dev.tickswap.agent.lasting.event.Factories;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.EventFactory;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;
import jdk.jfr.ValueDescriptor;
import org.jspecify.annotations.Nullable;

/** Writes one kind of event record as a JFR event. The first use of a kind registers it with JFR. */
final class EventWriter {
    private static final Map<Class<?>, EventWriter> WRITERS = new ConcurrentHashMap<>();

    private final EventFactory factory;
    private final jdk.jfr.Event any;
    private final List<Source> sources = new ArrayList<>();

    /**
     * Where a field's value is in the record. Offsets, because reflection would define classes at a later call, which
     * may be made with the heap or the stack nearly full.
     *
     * @param path the offsets of the records on the way, and then of the value
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Source(long[] path, Class<?> type) {}

    private EventWriter(Class<? extends Event> type) {
        Schema schema = Schema.of(type);
        List<AnnotationElement> annotations = describe(schema.label(), schema.description());
        annotations.add(new AnnotationElement(Name.class, schema.name()));
        annotations.add(new AnnotationElement(Category.class, new String[] {"tickswap"}));
        annotations.add(new AnnotationElement(StackTrace.class, schema.stackTrace()));
        if (!schema.period().isEmpty()) {
            annotations.add(new AnnotationElement(Period.class, schema.period()));
        }
        List<ValueDescriptor> fields = new ArrayList<>();
        for (Schema.Field field : schema.fields()) {
            List<AnnotationElement> own = describe(field.label(), field.description());
            if (field.unit() == Schema.Unit.SPAN) {
                own.add(new AnnotationElement(Timespan.class, Timespan.NANOSECONDS));
            } else if (field.unit() == Schema.Unit.INSTANT) {
                own.add(new AnnotationElement(Timestamp.class, Timestamp.MILLISECONDS_SINCE_EPOCH));
            }
            fields.add(new ValueDescriptor(field.type(), field.name(), own));
        }
        addSources(type, new long[0]);
        factory = factoryFor(annotations, fields);
        Undo.atDetach(factory::unregister);
        any = factory.newEvent();
    }

    static EventWriter of(Class<? extends Event> type) {
        EventWriter writer = WRITERS.get(type);
        if (writer == null) {
            // No lock: registering takes JFR's, which its periodic hooks hold when they come here.
            EventWriter made = Privileged.get(() -> new EventWriter(type));
            writer = Objects.requireNonNullElse(WRITERS.putIfAbsent(type, made), made);
        }
        return writer;
    }

    /** Writes an event that has no duration. It never throws. */
    static void write(Event event) {
        try {
            EventWriter writer = Audience.isListening() ? of(event.getClass()) : null;
            if (writer != null && writer.isEnabled()) {
                writer.commit(writer.factory.newEvent(), event);
            }
        } catch (RuntimeException | Error e) {
            LostReports.count++;
        }
    }

    boolean isEnabled() {
        return !Undo.hasBegun() && Audience.isListening() && any.isEnabled();
    }

    /** Has JFR call the hook at this event's period, while a recording is listening. */
    void onPeriod(Runnable hook) {
        Runnable periodic = () -> {
            try {
                // JFR tells no listener of new settings, and tells of a start only after the first chunk has begun.
                Audience.refresh();
                if (Audience.isListening()) {
                    hook.run();
                }
            } catch (RuntimeException | Error e) {
                // JFR would log it on the application's stdout.
                LostReports.count++;
            }
        };
        FlightRecorder.addPeriodicEvent(any.getClass(), periodic);
        Undo.atDetach(() -> FlightRecorder.removePeriodicEvent(periodic));
    }

    /** Starts the clock of an event whose fields are known only at its end. */
    EventSink.Span begin() {
        jdk.jfr.Event timed = factory.newEvent();
        timed.begin();
        return new EventSink.Span() {
            @Override
            public void end() {
                timed.end();
            }

            @Override
            public void commit(Event event) {
                try {
                    EventWriter.this.commit(timed, event);
                } catch (RuntimeException | Error e) {
                    LostReports.count++;
                }
            }
        };
    }

    private void commit(jdk.jfr.Event target, Event event) {
        for (int index = 0; index < sources.size(); index++) {
            Object value = read(sources.get(index), event);
            if (value != null) {
                target.set(index, value);
            }
        }
        target.commit();
    }

    private static @Nullable Object read(Source source, Event event) {
        Object holder = event;
        int last = source.path.length - 1;
        for (int step = 0; step < last; step++) {
            holder = Fields.UNSAFE.getReference(holder, source.path[step]);
            if (holder == null) {
                return null;
            }
        }
        long offset = source.path[last];
        if (source.type == long.class) {
            return Fields.UNSAFE.getLong(holder, offset);
        } else if (source.type == int.class) {
            return Fields.UNSAFE.getInt(holder, offset);
        } else if (source.type == boolean.class) {
            return Fields.UNSAFE.getBoolean(holder, offset);
        }
        return text(Fields.UNSAFE.getReference(holder, offset));
    }

    private static @Nullable String text(@Nullable Object value) {
        if (!(value instanceof List<?> list)) {
            return value == null ? null : value.toString();
        } else if (list.isEmpty()) {
            return null;
        }
        StringJoiner text = new StringJoiner(list.get(0) instanceof Long ? "/" : "\n");
        for (Object item : list) {
            text.add(item.toString());
        }
        return text.toString();
    }

    private void addSources(Class<?> record, long[] outer) {
        for (RecordComponent component : record.getRecordComponents()) {
            long[] path = Arrays.copyOf(outer, outer.length + 1);
            path[outer.length] = Fields.UNSAFE.objectFieldOffset(record, component.getName());
            if (component.getType().isRecord()) {
                addSources(component.getType(), path);
            } else if (!Schema.isImplicit(component)) {
                sources.add(new Source(path, component.getType()));
            }
        }
    }

    private static EventFactory factoryFor(List<AnnotationElement> annotations, List<ValueDescriptor> fields) {
        List<Object> key = describedAs(annotations, fields);
        EventFactory earlier = Factories.MADE.get(key);
        if (earlier == null) {
            EventFactory made = EventFactory.create(annotations, fields);
            earlier = Factories.MADE.putIfAbsent(key, made);
            if (earlier == null) {
                return made;
            }
            made.unregister();
        }
        earlier.register();
        return earlier;
    }

    private static List<Object> describedAs(List<AnnotationElement> annotations, List<ValueDescriptor> fields) {
        List<Object> all = new ArrayList<>();
        for (AnnotationElement annotation : annotations) {
            all.add(annotation.getTypeName()
                    + Arrays.deepToString(annotation.getValues().toArray()));
        }
        for (ValueDescriptor field : fields) {
            all.add(List.of(
                    field.getName(), field.getTypeName(), describedAs(field.getAnnotationElements(), List.of())));
        }
        return all;
    }

    private static List<AnnotationElement> describe(String label, String description) {
        List<AnnotationElement> annotations = new ArrayList<>();
        annotations.add(new AnnotationElement(Label.class, label));
        if (!description.isEmpty()) {
            annotations.add(new AnnotationElement(Description.class, description));
        }
        return annotations;
    }
}
