package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.PeriodicCopies")
@Label("Periodic Copies")
@Description("A periodic task is queued more than once")
@Category("tickswap")
@StackTrace(false)
final class PeriodicCopiesEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Interval")
    @Description("Its period")
    @Timespan
    long interval;

    @Label("Copies")
    @Description("Live copies on all schedulers")
    long copies;

    @Label("Alike")
    @Description("The most that have one period and the same state")
    int alike;

    @Label("Added")
    @Description("How often it was scheduled since the agent was loaded")
    long added;

    @Label("Sites")
    @Description("Where copies were scheduled, one a line")
    @Nullable
    String sites;

    @Label("Paths")
    @Description("How many different stacks scheduled them")
    int paths;

    @Label("Spread")
    @Description("From the first of them to the last")
    @Timespan
    long spread;

    @Label("By Timer")
    @Description("The run of a repeating task scheduled one")
    boolean byTimer;
}
