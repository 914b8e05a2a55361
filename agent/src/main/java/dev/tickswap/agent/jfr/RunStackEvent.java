package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.RunStack")
@Label("Run Stack")
@Description("Where a long run was while it ran")
@Category("tickswap")
@StackTrace(false)
final class RunStackEvent extends Event {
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

    @Label("Wrapper")
    @Description("The task is named after a class of the JDK or of a library")
    boolean wrapper;

    @Label("Running For")
    @Description("How long the run had lasted")
    @Timespan
    long runningFor;

    @Label("Worker Thread")
    @Description("The name of the thread whose stack this is")
    @Nullable
    String workerThread;

    @Label("Entry")
    @Description("The frame at which the application's code begins")
    @Nullable
    String entry;

    @Label("Frame")
    @Description("The application's innermost frame")
    @Nullable
    String frame;

    @Label("Frames")
    @Description("One a line, innermost first")
    @Nullable
    String frames;
}
