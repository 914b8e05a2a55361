package dev.tickswap.agent.trust.programs;

import java.io.IOException;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** Lets a program wait for events in its own recording. It goes by numbers, since JDK 17's stream can lose a text. */
final class Seen implements AutoCloseable {
    private final EventStream stream = EventStream.openRepository();
    private final Queue<RecordedEvent> events = new ConcurrentLinkedQueue<>();

    Seen() throws IOException {
        stream.setStartTime(Instant.EPOCH);
        stream.setReuse(false);
        stream.onEvent(events::add);
        stream.startAsync();
    }

    /** Waits until there are events of a type for so many timers. */
    void await(String type, int timers) {
        await(type, timers, event -> true);
    }

    void await(String type, int timers, Predicate<RecordedEvent> condition) {
        Checks.await(
                () -> events.stream()
                                .filter(event -> event.getEventType().getName().equals("tickswap." + type))
                                .filter(condition)
                                .map(event -> event.getLong("schedulerId") + " "
                                        + (event.hasField("timerId") ? event.getLong("timerId") : 0))
                                .distinct()
                                .count()
                        >= timers,
                type + " is recorded for " + timers);
    }

    @Override
    public void close() {
        stream.close();
    }
}
