package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** One event's fields, by name. A field that an older format lacks reads as 0, false or no text. */
final class Fields {
    /** The fields that JFR gives every event. */
    private static final Set<String> COMMON = Set.of("startTime", "duration", "eventThread", "stackTrace");

    private final RecordedEvent event;
    private final long timeNanos;

    Fields(RecordedEvent event, long timeNanos) {
        this.event = event;
        this.timeNanos = timeNanos;
    }

    static long durationNanos(RecordedEvent event) {
        return Math.max(0, event.getDuration().toNanos());
    }

    /** See {@link Event#timeNanos}. */
    long timeNanos() {
        return timeNanos;
    }

    long durationNanos() {
        return durationNanos(event);
    }

    long schedulerId() {
        return number("schedulerId");
    }

    long threadId() {
        RecordedThread thread = event.getThread();
        return thread == null ? 0 : thread.getId();
    }

    Event.Raw raw() {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (ValueDescriptor field : event.getFields()) {
            Object value = COMMON.contains(field.getName()) ? null : event.getValue(field.getName());
            if (value != null) {
                fields.put(field.getName() + (field.getAnnotation(Timespan.class) == null ? "" : "Nanos"), value);
            }
        }
        return new Event.Raw(timeNanos, durationNanos(), event.getEventType().getName(), fields);
    }

    long number(String field) {
        return event.hasField(field) ? event.getLong(field) : 0;
    }

    boolean flag(String field) {
        return event.hasField(field) && event.getBoolean(field);
    }

    String text(String field) {
        return requireNonNullElse(optionalText(field), Event.UNKNOWN);
    }

    @Nullable
    String optionalText(String field) {
        Object value = event.hasField(field) ? event.getValue(field) : null;
        return value instanceof String text ? text : null;
    }
}
