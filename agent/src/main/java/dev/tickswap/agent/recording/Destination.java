package dev.tickswap.agent.recording;

import java.io.InputStream;

/** Where a recording goes: a file, or a command. */
public interface Destination {
    /** Takes the next chunks, and closes the stream. */
    void append(InputStream chunks);

    /** No more will come. {@code shared} says whether the chunks may hold another recording's events. */
    void finish(boolean shared);

    /** Tells the user of something that happened to the recording. */
    void tell(String sentence);

    /** The room for the recording's copy. */
    default long freeBytes() {
        return Long.MAX_VALUE;
    }

    /** Whether something that was appended has yet to arrive. */
    default boolean isBusy() {
        return false;
    }
}
