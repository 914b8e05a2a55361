package dev.tickswap.agent.lasting.event;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("tickswap.TimerCascade")
@Label("Timer Cascade")
@Description("A batch of timers moved down a wheel, under the queue's lock")
@Category("tickswap")
@StackTrace(false)
public final class CascadeEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    public long schedulerId;

    @Label("Level")
    @Description("The level that the timers left; 0 for a hashed wheel")
    public int level;

    @Label("Moved")
    @Description("Timers moved, or scanned and not yet due")
    public int moved;

    @Label("Weight")
    @Description("How many like it this one stands for")
    public int weight;
}
