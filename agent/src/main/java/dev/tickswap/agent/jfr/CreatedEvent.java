package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("tickswap.SchedulerCreated")
@Label("Scheduler Created")
@Description("A scheduler was created, or found by the agent")
@Category("tickswap")
@StackTrace(true)
final class CreatedEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Kind")
    @Description("The timer facility, such as executor or timer")
    @Nullable
    String kind;

    @Label("Created At")
    @Description("The innermost application frame that created it")
    @Nullable
    String createdAt;

    @Label("Engine")
    @Description("The engine in effect")
    @Nullable
    String engine;
}
