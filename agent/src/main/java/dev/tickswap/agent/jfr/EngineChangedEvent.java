package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.EngineChanged")
@Label("Engine Changed")
@Description("A scheduler moved to another engine, policy or geometry; the duration is the move")
@Category("tickswap")
@StackTrace(false)
final class EngineChangedEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Generation")
    @Description("The scheduler's generation from now on")
    int generation;

    @Label("From Engine")
    @Description("The engine before")
    @Nullable
    String fromEngine;

    @Label("Engine")
    @Description("The engine now")
    @Nullable
    String engine;

    @Label("Cause")
    @Description("swap, auto-tick or fallback")
    @Nullable
    String cause;

    @Label("Reason")
    @Description("Why the engine is not the one asked for")
    @Nullable
    String reason;

    @Label("Tick")
    @Description("Width of a wheel's finest slot now")
    @Timespan
    long tick;

    @Label("Tasks")
    @Description("Tasks that moved")
    long tasks;

    @Label("Dropped")
    @Description("Cancelled tasks that were freed")
    long dropped;

    @Label("Longest Stall")
    @Description("The longest hold of the queue's lock")
    @Timespan
    long longestStall;
}
