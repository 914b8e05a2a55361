package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("tickswap.TimerCancel")
@Label("Timer Cancel")
@Description("A task was cancelled while it was scheduled")
@Category("tickswap")
@StackTrace(false)
final class CancelEvent extends Event {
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

    @Label("Retained")
    @Description("The task stays in the queue")
    boolean retained;

    @Label("Weight")
    @Description("How many like it this one stands for")
    int weight;
}
