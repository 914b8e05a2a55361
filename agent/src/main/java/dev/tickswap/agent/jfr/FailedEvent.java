package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("tickswap.TaskFailed")
@Label("Task Failed")
@Description("A task threw. Deaths are repeated in every chunk")
@Category("tickswap")
@StackTrace(false)
final class FailedEvent extends Event {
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

    @Label("Exception")
    @Description("The throwable's class")
    @Nullable
    String exception;

    @Label("Root Cause")
    @Description("The class of its innermost cause")
    @Nullable
    String rootCause;

    @Label("Periodic")
    @Description("The task was periodic, and will not run again")
    boolean periodic;

    @Label("Timer Died")
    @Description("The throwable ended a Timer")
    boolean timerDied;

    @Label("Handled")
    @Description("A wrapper or a library caught the throwable, and the task goes on")
    boolean handled;

    @Label("Failed At")
    @Description("When it threw")
    @Timestamp
    long failedAt;
}
