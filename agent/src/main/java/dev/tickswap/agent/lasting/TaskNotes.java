package dev.tickswap.agent.lasting;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Our notes on a {@code TimerTask}. It stands in for the task's lock, so it costs 8 bytes and no object. */
public class TaskNotes {
    /** Its place in an engine; at first {@code TimerAccess.NOT_QUEUED}. */
    public int position = -1;
    /** The task's id. Until it is queued: when its {@code schedule} call began, in µs, or 0 if that was not timed. */
    public int number;
    /** Null until it is queued. */
    public @Nullable Origin origin;

    /**
     * How a task came to be queued. Most tasks of a timer share one.
     *
     * @param timer what the agent keeps for that timer
     * @param notBeforeMillis when a task with a date in the past was scheduled, else 0
     */
    public record Origin(WeakReference<?> timer, boolean byDelay, long notBeforeMillis) {}

    public final long timerId() {
        return Integer.toUnsignedLong(number);
    }
}
