package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.RejectionTotal")
@Label("Rejection Total")
@Description("The tasks that a scheduler has refused so far")
@Category("tickswap")
@StackTrace(false)
final class RejectionTotalEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Count")
    @Description("Since the agent was loaded")
    long count;

    @Label("From Outside")
    @Description("Those that did not come from the scheduler's own threads")
    long fromOutside;

    @Label("Task")
    @Description("The first from outside; failing that, the first")
    @Nullable
    String task;

    @Label("Site")
    @Description("Where that task was being scheduled")
    @Nullable
    String site;

    @Label("Since Last")
    @Description("Since the last rejection")
    @Timespan
    long sinceLast;

    @Label("Shutdown Site")
    @Description("The application's frame that shut the scheduler down, if that was seen")
    @Nullable
    String shutdownSite;

    @Label("Since Shutdown")
    @Description("Since that call")
    @Timespan
    long sinceShutdown;

    @Label("At Exit")
    @Description("The JVM was exiting then")
    boolean atExit;
}
