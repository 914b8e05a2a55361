package dev.tickswap.agent.lasting.event;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.CallCost")
@Label("Call Cost")
@Description("One of a random sample of the application's calls to a scheduler")
@Category("tickswap")
@StackTrace(false)
public final class CallCostEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    public long schedulerId;

    @Label("Call")
    @Description("schedule or cancel")
    public @Nullable String call;

    @Label("Cost")
    @Description("The time in the call, without the writing of its own event")
    @Timespan
    public long cost;

    @Label("Weight")
    @Description("How many calls it stands for")
    public int weight;
}
