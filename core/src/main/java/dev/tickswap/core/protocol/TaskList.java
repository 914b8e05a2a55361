package dev.tickswap.core.protocol;

import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.State;
import java.util.List;

/**
 * What is scheduled in a JVM. Times are epoch milliseconds by that JVM's clock.
 *
 * @param installed whether the agent was installed for this
 * @param notes sentences on what the list lacks
 */
public record TaskList(
        long atMillis, boolean installed, List<Scheduler> schedulers, List<Dead> dead, List<String> notes)
        implements Reply {
    /** Stands for a time or a period that is not known. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    /**
     * One live scheduler.
     *
     * @param cancelled the cancelled tasks that it still holds
     * @param unlisted the tasks that it holds and that could not be read
     */
    public record Scheduler(
            long id,
            SchedulerKind kind,
            String name,
            String createdAt,
            State state,
            int cancelled,
            int unlisted,
            List<Group> tasks) {}

    /**
     * A scheduler's tasks of one name and period.
     *
     * @param periodNanos positive for a fixed rate, negative for a fixed delay, 0 for one-shots
     * @param lastRunMillis when the last known run began or, if it threw, ended
     * @param thrown the class of what that run threw, or empty
     */
    public record Group(
            String task,
            long periodNanos,
            int waiting,
            int running,
            long firstDueMillis,
            long lastDueMillis,
            long lastRunMillis,
            String thrown) {}

    /**
     * A task that no longer runs, though nobody cancelled it.
     *
     * @param cause a clause
     */
    public record Dead(long schedulerId, String scheduler, String task, long sinceMillis, String cause) {}
}
