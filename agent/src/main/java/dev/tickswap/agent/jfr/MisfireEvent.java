package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.Misfire")
@Label("Misfire")
@Description("Quartz found a trigger so late that it applied the trigger's misfire instruction")
@Category("tickswap")
@StackTrace(false)
final class MisfireEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Timer Id")
    @Description("Unique within the scheduler")
    long timerId;

    @Label("Task")
    @Description("The job's class")
    @Nullable
    String task;

    @Label("Late By")
    @Description("How long the trigger had been due")
    @Timespan
    long lateBy;
}
