package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.PendingTasks")
@Label("Pending Tasks")
@Description("One of the commonest live tasks in a deep queue")
@Category("tickswap")
@StackTrace(false)
final class PendingTasksEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Count")
    @Description("How many are queued, by an even sample")
    long count;

    @Label("Due In")
    @Description("Until the last of them is due")
    @Timespan
    long dueIn;
}
