package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNullElse;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.Schema;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.EventType;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** Turns JFR events into records: the agent's by their declarations, and some of the JDK's by hand. For one thread. */
public final class Decoder {
    private static final Map<String, Class<? extends Event>> OURS =
            Schema.types().stream().collect(Collectors.toMap(Schema::nameOf, type -> type));

    /** The fields that JFR gives every event. */
    private static final Set<String> COMMON = Set.of("startTime", "duration", "eventThread", "stackTrace");

    /** The events, other than those of single timers, that are of use. */
    static final List<String> CONTEXT = Stream.concat(
                    OURS.values().stream()
                            .filter(type -> !Event.OfTimer.class.isAssignableFrom(type))
                            .map(Schema::nameOf),
                    Stream.of(
                            "jdk.ZAllocationStall",
                            "jdk.GCPhasePause",
                            "jdk.SafepointBegin",
                            "jdk.SafepointEnd",
                            "jdk.ExecuteVMOperation",
                            "jdk.RetransformClasses",
                            "jdk.GCConfiguration",
                            "jdk.DataLoss",
                            "jdk.ActiveRecording"))
            .toList();

    private final Map<Class<?>, EventReader> readers = new HashMap<>();
    private final long shiftNanos;
    private final boolean rawEvidence;

    public Decoder() {
        this(0, false);
    }

    /** Moves every event in time by {@code shiftNanos}. With {@code rawEvidence}, evidence is {@link Event.Raw}. */
    Decoder(long shiftNanos, boolean rawEvidence) {
        this.rawEvidence = rawEvidence;
        this.shiftNanos = shiftNanos;
    }

    /** The record of an event from a file or a live stream, or null if it is of no use to us. */
    public @Nullable Event decode(RecordedEvent event) {
        Class<? extends Event> record = OURS.get(event.getEventType().getName());
        if (record == null) {
            return ofJdk(event);
        }
        return rawEvidence && record.getDeclaringClass() == EvidenceEvent.class
                ? raw(event)
                : reader(record, event).read(event, time(event));
    }

    private EventReader reader(Class<? extends Event> record, RecordedEvent event) {
        EventType type = event.getEventType();
        EventReader reader = readers.get(record);
        if (reader == null || !reader.reads(type)) {
            reader = new EventReader(record, type);
            readers.put(record, reader);
        }
        return reader;
    }

    private long time(RecordedEvent event) {
        Instant start = event.getStartTime();
        return start.getEpochSecond() * 1_000_000_000L + start.getNano() + shiftNanos;
    }

    private @Nullable Event ofJdk(RecordedEvent event) {
        long time = time(event);
        long duration = EventReader.durationNanos(event);
        return switch (event.getEventType().getName()) {
            case "jdk.GCPhasePause" -> new Event.Pause(time, duration, true, text(event, "name"));
            case "jdk.SafepointBegin", "jdk.SafepointEnd" -> new Event.Pause(time, duration, false, "safepoint");
            case "jdk.ExecuteVMOperation" ->
                event.getBoolean("safepoint") ? new Event.Pause(time, duration, false, text(event, "operation")) : null;
            case "jdk.RetransformClasses" ->
                isFromAgent(event.getStackTrace()) ? new Event.OwnEdit(time, duration) : null;
            case "jdk.ZAllocationStall" ->
                new Event.AllocationStall(time, duration, EventReader.threadId(event.getThread()));
            case "jdk.GCConfiguration" ->
                new Event.Collector(
                        time, (text(event, "youngCollector") + "/" + text(event, "oldCollector")).replace("N/A/", ""));
            case "jdk.DataLoss" -> new Event.DataLoss(time, event.getLong("amount"));
            case "jdk.ActiveRecording" ->
                new Event.ActiveRecording(time, event.getLong("recordingStart"), event.getString("destination"));
            default -> null;
        };
    }

    /** The agent edits classes itself, and JFR does when the agent gives it a new type of event. */
    private static boolean isFromAgent(@Nullable RecordedStackTrace stack) {
        return stack != null
                && stack.getFrames().stream()
                        .anyMatch(frame -> frame.getMethod().getType().getName().startsWith("dev.tickswap.agent."));
    }

    private static String text(RecordedEvent event, String field) {
        return requireNonNullElse(event.getString(field), Event.UNKNOWN);
    }

    private Event.Raw raw(RecordedEvent event) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (ValueDescriptor field : event.getFields()) {
            Object value = COMMON.contains(field.getName()) ? null : event.getValue(field.getName());
            if (value != null) {
                fields.put(field.getName() + (field.getAnnotation(Timespan.class) == null ? "" : "Nanos"), value);
            }
        }
        return new Event.Raw(
                time(event),
                EventReader.durationNanos(event),
                event.getEventType().getName(),
                fields);
    }
}
