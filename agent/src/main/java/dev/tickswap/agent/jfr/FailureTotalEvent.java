package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.FailureTotal")
@Label("Failure Total")
@Description("Like failures of one task so far")
@Category("tickswap")
@StackTrace(false)
final class FailureTotalEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    @Nullable
    String task;

    @Label("Exception")
    @Description("The throwable's class")
    @Nullable
    String exception;

    @Label("Root Cause")
    @Description("The class of its innermost cause")
    @Nullable
    String rootCause;

    @Label("Count")
    @Description("Since the agent was loaded")
    long count;

    @Label("Read")
    @Description("Those that the application read from their futures")
    long read;

    @Label("Fatal")
    @Description("Each ended a periodic task or a Timer")
    boolean fatal;

    @Label("At Shutdown")
    @Description("The JVM was exiting, or the scheduler's shutdown caused them")
    boolean atShutdown;

    @Label("Since Last")
    @Description("Since the last of them")
    @Timespan
    long sinceLast;
}
