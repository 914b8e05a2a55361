package dev.tickswap.agent.tracking;

/** Where events go. No method throws. The defaults drop everything, as befits a JVM in which JFR has not started. */
public interface Journal {
    /** One run's event, which a worker uses again and again. */
    interface RunEntry {
        void begin();

        void commit(Ledger ledger, Run run);
    }

    /** One cascade batch's event, timed under the lock and written after it. */
    interface BatchEntry {
        void end(int level, int moved);

        void commit(Ledger ledger);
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

    /** A positive period is a fixed rate, and a negative one a fixed delay. */
    default void added(Ledger ledger, long timerId, TaskName task, long delayNanos, long periodNanos) {}

    default void cancelled(Ledger ledger, long timerId, TaskName task, boolean retained) {}

    default void failed(Failure failure) {}

    default void clockStepped(Ledger ledger, long stepNanos) {}

    default void created(Ledger ledger) {}

    default void ended(Ledger ledger) {}

    default void sited(String task, String site) {}
}
