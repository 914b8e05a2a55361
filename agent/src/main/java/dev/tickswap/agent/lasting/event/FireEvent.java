package dev.tickswap.agent.lasting.event;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.TimerFire")
@Label("Timer Fire")
@Description("One run of a task")
@Category("tickswap")
@StackTrace(false)
public final class FireEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    public long schedulerId;

    @Label("Timer Id")
    @Description("Unique within the scheduler")
    public long timerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    public @Nullable String task;

    @Label("Skew")
    @Description("Start of the run minus its deadline")
    @Timespan
    public long skew;

    @Label("Period")
    @Description("0 for a one-shot")
    @Timespan
    public long period;

    @Label("Fixed Rate")
    @Description("The period counts from the last deadline")
    public boolean fixedRate;

    @Label("Busy")
    @Description("The part of the skew in which this worker ran other tasks")
    @Timespan
    public long busy;

    @Label("Free For")
    @Description("From the end of the busy stretch to the start of the run")
    @Timespan
    public long freeFor;

    @Label("Blocked By")
    @Description("The task that took the most of the busy stretch in one run")
    public @Nullable String blockedBy;

    @Label("Blocked For")
    @Description("How much of the busy stretch that run took")
    @Timespan
    public long blockedFor;

    @Label("Tick Delay")
    @Description("Under wake=tick, from the deadline to the next tick boundary")
    @Timespan
    public long tickDelay;

    @Label("Clock Step")
    @Description("The part of the skew that a step of the wall clock skipped")
    @Timespan
    public long clockStep;

    @Label("Outside Sample")
    @Description("Its timer is not in the sample; it was kept as long, late or failed")
    public boolean outsideSample;

    @Label("Hand-off")
    @Description("The part of the skew after the scheduler had handed the job to another thread")
    @Timespan
    public long handOff;

    @Label("Weight")
    @Description("How many like it this one stands for, unless it is outside the sample")
    public int weight;
}
