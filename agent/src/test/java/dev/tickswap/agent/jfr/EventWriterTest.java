package dev.tickswap.agent.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickswap.agent.lasting.event.AddEvent;
import dev.tickswap.agent.lasting.event.CallCostEvent;
import dev.tickswap.agent.lasting.event.CancelEvent;
import dev.tickswap.agent.lasting.event.CascadeEvent;
import dev.tickswap.agent.lasting.event.FireEvent;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Schema;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.jfr.EventType;
import jdk.jfr.Recording;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventWriterTest {
    private static final List<Class<? extends jdk.jfr.Event>> BY_HAND =
            List.of(AddEvent.class, FireEvent.class, CancelEvent.class, CascadeEvent.class, CallCostEvent.class);

    @Test
    void theClassesWrittenByHandMatchTheirRecords() {
        for (var handWritten : BY_HAND) {
            EventType type = EventType.getEventType(handWritten);
            assertMatches(
                    type,
                    Schema.types().stream()
                            .map(Schema::of)
                            .filter(schema -> schema.name().equals(type.getName()))
                            .findFirst()
                            .orElseThrow());
        }
    }

    @Test
    void everyValueOfEveryRecordReachesItsField(@TempDir Path folder) throws Exception {
        for (var type : Schema.types()) {
            Schema schema = Schema.of(type);
            List<Object> expected = new ArrayList<>();
            try (var recording = new Recording()) {
                recording.enable(schema.name());
                recording.start();
                EventWriter.write((Event) filled(type, expected));
                recording.dump(folder.resolve("one.jfr"));
            }
            var events = RecordingFile.readAllEvents(folder.resolve("one.jfr"));

            assertThat(events).as(schema.name()).hasSize(1);
            assertMatches(events.get(0).getEventType(), schema);
            assertThat(schema.fields())
                    .map(field -> events.get(0).<Object>getValue(field.name()))
                    .isEqualTo(expected);
        }
    }

    private static void assertMatches(EventType type, Schema schema) {
        assertThat(List.of(type.getName(), type.getLabel(), type.getDescription(), type.getCategoryNames()))
                .containsExactly(schema.name(), schema.label(), schema.description(), List.of("tickswap"));
        // The first four are JFR's own.
        assertThat(type.getFields().stream().skip(4).map(EventWriterTest::describe))
                .containsExactlyInAnyOrderElementsOf(schema.fields().stream()
                        .map(field -> List.<Object>of(
                                field.name(),
                                field.label(),
                                field.description(),
                                field.type().getName(),
                                field.unit()))
                        .toList());
    }

    private static List<Object> describe(ValueDescriptor field) {
        Schema.Unit unit = field.getAnnotation(Timespan.class) != null
                ? Schema.Unit.SPAN
                : field.getAnnotation(Timestamp.class) != null ? Schema.Unit.INSTANT : Schema.Unit.NONE;
        return List.of(
                field.getName(),
                field.getLabel(),
                field.getDescription() == null ? "" : field.getDescription(),
                field.getTypeName(),
                unit);
    }

    /** A record with a different value in each field, which are added to {@code expected} as JFR should have them. */
    private static Object filled(Class<?> record, List<Object> expected) throws ReflectiveOperationException {
        List<Object> arguments = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            Class<?> type = component.getType();
            int place = expected.size() + 2;
            if (type.isRecord() || Schema.isImplicit(component)) {
                arguments.add(type.isRecord() ? filled(type, expected) : Event.UNTIMED);
            } else if (type == List.class) {
                arguments.add(Schema.holdsLongs(component) ? List.of(3L, 4L) : List.of("a", "b"));
                expected.add(Schema.holdsLongs(component) ? "3/4" : "a\nb");
            } else {
                Object value = type == long.class
                        ? (Object) ((long) place << 32)
                        : type == int.class
                                ? (Object) place
                                : type == boolean.class
                                        ? (Object) (place % 2 == 0)
                                        : type.isEnum() ? type.getEnumConstants()[1] : "text " + place;
                arguments.add(value);
                expected.add(type.isEnum() ? value.toString() : value);
            }
        }
        return record.getConstructor(Arrays.stream(record.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new))
                .newInstance(arguments.toArray());
    }
}
