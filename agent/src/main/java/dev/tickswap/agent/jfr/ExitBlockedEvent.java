package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.ExitBlocked")
@Label("Exit Blocked")
@Description("main has ended, and only schedulers' threads keep the JVM up")
@Category("tickswap")
@StackTrace(false)
final class ExitBlockedEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Worker Thread")
    @Description("One of the scheduler's threads that is no daemon")
    @Nullable
    String workerThread;

    @Label("Blocked For")
    @Description("Since this was first seen")
    @Timespan
    long blockedFor;

    @Label("Task")
    @Description("One of its queued tasks, a periodic one if any")
    @Nullable
    String task;

    @Label("Periodic")
    @Description("That task repeats")
    boolean periodic;

    @Label("Managed")
    @Description("Spring made the scheduler")
    boolean managed;
}
