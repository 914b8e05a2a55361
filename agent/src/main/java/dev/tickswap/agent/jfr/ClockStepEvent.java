package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("tickswap.ClockStep")
@Label("Clock Step")
@Description("A Timer noticed that the wall clock had moved against the monotonic one")
@Category("tickswap")
@StackTrace(false)
final class ClockStepEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Step")
    @Description("Negative for backwards")
    @Timespan
    long step;
}
