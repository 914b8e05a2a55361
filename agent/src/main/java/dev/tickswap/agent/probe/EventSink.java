package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event;

/** Where events go. The defaults drop everything, as befits a JVM in which JFR has not started. */
public interface EventSink {
    /** One run's event, which a worker uses again and again. */
    interface RunEntry {
        void begin();

        void commit(SchedulerProbe probe, Run run);
    }

    /** One cascade batch's event, timed under the lock and written after it. */
    interface BatchEntry {
        void end(int level, int moved);

        void commit(SchedulerProbe probe);
    }

    /** The time of a rare event that has a duration. It begins when it is made, and ends at the commit if not before. */
    interface Span {
        void end();

        void commit(Event event);
    }

    /** Whether a recording wants our events now. Nothing is timed or named otherwise. */
    default boolean isOn() {
        return false;
    }

    /** Called only while {@link #isOn}. */
    default RunEntry newRunEntry() {
        throw new IllegalStateException("nothing is recording");
    }

    /** Called only while {@link #isOn}. */
    default BatchEntry beginBatch(int weight) {
        throw new IllegalStateException("nothing is recording");
    }

    /** Called only while {@link #isOn}. */
    default Span begin(Class<? extends Event> type) {
        throw new IllegalStateException("nothing is recording");
    }

    default void called(SchedulerProbe probe, Event.Call call, long costNanos, int weight) {}

    default void writeTotals(SchedulerProbe probe) {}

    /** A positive period is a fixed rate, and a negative one a fixed delay. */
    default void added(
            SchedulerProbe probe,
            long timerId,
            TaskName task,
            long delayNanos,
            long periodNanos,
            int rearm,
            int weight) {}

    default void cancelled(SchedulerProbe probe, long timerId, TaskName task, boolean retained, int weight) {}

    /** Writes any event but the five that have methods of their own for speed. */
    default void write(Event event) {}

    default void created(SchedulerProbe probe) {}

    default void ended(SchedulerProbe probe) {}

    default void sited(String task, String site) {}
}
