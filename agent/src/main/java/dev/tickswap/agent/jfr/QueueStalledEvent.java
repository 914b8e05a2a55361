package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("tickswap.QueueStalled")
@Label("Queue Stalled")
@Description("A task is due and none starts")
@Category("tickswap")
@StackTrace(false)
final class QueueStalledEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Overdue")
    @Description("How long the first task has been due")
    @Timespan
    long overdue;

    @Label("Idle For")
    @Description("How long no task was seen to start")
    @Timespan
    long idleFor;

    @Label("Fired")
    @Description("The scheduler's total of runs")
    long fired;

    @Label("Workers")
    @Description("Its live threads")
    int workers;

    @Label("Running")
    @Description("Those of them that are in a task")
    int running;

    @Label("Running Task")
    @Description("The task that has run longest")
    @Nullable
    String runningTask;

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
