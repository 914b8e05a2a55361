package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.ShutdownWait")
@Label("Shutdown Wait")
@Description("A pool that was shut down waits for a task that is not yet due")
@Category("tickswap")
@StackTrace(false)
final class ShutdownWaitEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Due In")
    @Description("Until the task is due")
    @Timespan
    long dueIn;

    @Label("Periodic")
    @Description("The task repeats")
    boolean periodic;

    @Label("Cancelled")
    @Description("The task was cancelled, and is still queued")
    boolean cancelled;

    @Label("Queued")
    @Description("All the tasks in the queue")
    int queued;

    @Label("Waited")
    @Description("Since the shutdown")
    @Timespan
    long waited;

    @Label("Shutdown Site")
    @Description("The application's frame that shut the pool down")
    @Nullable
    String shutdownSite;
}
