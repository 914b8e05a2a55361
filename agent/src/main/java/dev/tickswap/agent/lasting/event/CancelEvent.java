package dev.tickswap.agent.lasting.event;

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
public final class CancelEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    public long schedulerId;

    @Label("Timer Id")
    @Description("Unique within the scheduler")
    public long timerId;

    @Label("Task")
    @Description("The application's class or method, seen through wrappers")
    public @Nullable String task;

    @Label("Retained")
    @Description("The task stays in the queue")
    public boolean retained;

    @Label("Weight")
    @Description("How many like it this one stands for")
    public int weight;
}
