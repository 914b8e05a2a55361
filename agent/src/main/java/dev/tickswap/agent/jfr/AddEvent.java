package dev.tickswap.agent.jfr;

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
final class AddEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Timer Id")
    @Description("Unique within the scheduler")
    long timerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Delay")
    @Description("Time to the first deadline")
    @Timespan
    long delay;

    @Label("Period")
    @Description("0 for a one-shot")
    @Timespan
    long period;

    @Label("Fixed Rate")
    @Description("The period counts from the last deadline")
    boolean fixedRate;

    @Label("Rearm")
    @Description("N if a one-shot's run scheduled the same task for the Nth time; else 0")
    int rearm;

    @Label("Weight")
    @Description("How many like it this one stands for")
    int weight;
}
