package dev.tickswap.agent.lasting.event;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.TimerAdd")
@Label("Timer Add")
@Description("A scheduler accepted a task")
@Category("tickswap")
@StackTrace(false)
public final class AddEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    public long schedulerId;

    @Label("Timer Id")
    @Description("Unique within the scheduler")
    public long timerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    public @Nullable String task;

    @Label("Delay")
    @Description("Time to the first deadline")
    @Timespan
    public long delay;

    @Label("Period")
    @Description("0 for a one-shot")
    @Timespan
    public long period;

    @Label("Fixed Rate")
    @Description("The period counts from the last deadline")
    public boolean fixedRate;

    @Label("Rearm")
    @Description("N if a one-shot's run scheduled the same task for the Nth time; else 0")
    public int rearm;

    @Label("Weight")
    @Description("How many like it this one stands for")
    public int weight;
}
