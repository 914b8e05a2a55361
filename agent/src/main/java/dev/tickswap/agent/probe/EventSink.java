package dev.tickswap.agent.probe;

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

    /** One migration's event, which begins when it is made. */
    interface MoveEntry {
        void commit(SchedulerProbe probe, Migration.Cause cause, Migration migration, long tickNanos);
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
    default BatchEntry beginBatch() {
        throw new IllegalStateException("nothing is recording");
    }

    /** Called only while {@link #isOn}. */
    default MoveEntry beginMove() {
        throw new IllegalStateException("nothing is recording");
    }

    default void called(SchedulerProbe probe, String call, long costNanos, int weight) {}

    default void writeTotals(SchedulerProbe probe) {}

    /** A positive period is a fixed rate, and a negative one a fixed delay. */
    default void added(SchedulerProbe probe, long timerId, TaskName task, long delayNanos, long periodNanos) {}

    default void cancelled(SchedulerProbe probe, long timerId, TaskName task, boolean retained) {}

    default void failed(Failure failure) {}

    default void clockStepped(SchedulerProbe probe, long stepNanos) {}

    default void misfired(SchedulerProbe probe, long timerId, String task, long lateByNanos) {}

    default void created(SchedulerProbe probe) {}

    default void ended(SchedulerProbe probe) {}

    default void sited(String task, String site) {}
}
