package dev.tickswap.analyzer.recording;

import dev.tickswap.core.event.Event;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * Makes adds, fires and cancels without reflection, which would add a fifth to the time of reading a recording. The
 * numbers are places among the record's components.
 */
final class TimerReader {
    private final EventReader reader;
    private final RecordedEvent event;
    private final Object @Nullable [] values;

    private TimerReader(EventReader reader, RecordedEvent event) {
        this.reader = reader;
        this.event = event;
        this.values = EventReader.valuesOf(event);
    }

    static Event add(EventReader reader, RecordedEvent event, long timeNanos) {
        TimerReader at = new TimerReader(reader, event);
        return new Event.Add(
                timeNanos,
                at.number(1),
                at.number(2),
                at.task(),
                at.number(4),
                at.number(5),
                at.flag(6),
                (int) at.number(7),
                (int) at.number(8));
    }

    static Event cancel(EventReader reader, RecordedEvent event, long timeNanos) {
        TimerReader at = new TimerReader(reader, event);
        return new Event.Cancel(timeNanos, at.number(1), at.number(2), at.task(), at.flag(4), (int) at.number(5));
    }

    static Event fire(EventReader reader, RecordedEvent event, long timeNanos) {
        TimerReader at = new TimerReader(reader, event);
        return new Event.Fire(
                timeNanos,
                at.number(1),
                at.number(2),
                at.task(),
                EventReader.durationNanos(event),
                at.number(5),
                at.number(6),
                at.flag(7),
                at.number(8),
                at.number(9),
                (String) at.value(10),
                at.number(11),
                at.number(12),
                at.number(13),
                at.number(14),
                at.flag(15),
                (int) at.number(16),
                EventReader.threadId(at.value(17)));
    }

    private @Nullable Object value(int component) {
        return reader.value(event, values, component);
    }

    private long number(int component) {
        Object value = value(component);
        return value instanceof Long wide ? wide : value instanceof Integer narrow ? narrow : 0;
    }

    private boolean flag(int component) {
        return value(component) instanceof Boolean flag && flag;
    }

    private String task() {
        return value(3) instanceof String task ? task : Event.UNKNOWN;
    }
}
