package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("tickswap.SchedulerEnded")
@Label("Scheduler Ended")
@Description("A scheduler ended")
@Category("tickswap")
@StackTrace(false)
final class EndedEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("State")
    @Description("terminated, cancelled, died or collected")
    @Nullable
    String state;
}
