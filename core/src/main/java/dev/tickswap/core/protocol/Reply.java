package dev.tickswap.core.protocol;

import java.util.List;

/** What the agent sends to a command: an answer to each {@link Request} in turn, and the last three at any time. */
public interface Reply {
    /** The request was carried out. The notes are whole sentences. */
    record Notes(List<String> notes) implements Reply {}

    /** The request has changed nothing. */
    record Refused(String cause) implements Reply {}

    /**
     * A recording has started.
     *
     * @param repository JFR's folder, as the agent's JVM sees it
     * @param installed whether the agent was installed for this
     * @param privateTypes the ids of the event types that must not be saved
     * @param notBeforeEpochMillis a time just before it started, by the clock of the agent's JVM
     */
    record Started(String repository, boolean installed, List<Long> privateTypes, long notBeforeEpochMillis)
            implements Reply {}

    /** A sentence about the lease's recording. */
    record Notice(String text) implements Reply {}

    /** The next bytes of the lease's recording. */
    @SuppressWarnings("ArrayRecordComponent")
    record Data(byte[] bytes) implements Reply {}

    /** All of the recording has been sent. */
    record EndOfData() implements Reply {}
}
