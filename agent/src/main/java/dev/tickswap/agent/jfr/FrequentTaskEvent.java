package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.FrequentTask")
@Label("Frequent Task")
@Description("A repeating task ran very often in the last second")
@Category("tickswap")
@StackTrace(false)
final class FrequentTaskEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Runs")
    @Description("Its share of the scheduler's runs, by a sample")
    long runs;

    @Label("Window")
    @Description("The time in which it made them")
    @Timespan
    long window;

    @Label("Median Run")
    @Description("Of the runs in the sample")
    @Timespan
    long medianRun;

    @Label("Interval")
    @Description("Its period, or the delay with which it schedules itself")
    @Timespan
    long interval;

    @Label("Rearms")
    @Description("It is a one-shot that schedules itself again")
    boolean rearms;
}
