package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("tickswap.SchedulerStats")
@Label("Scheduler Statistics")
@Description("A scheduler's identity, settings and exact totals")
@Category("tickswap")
@StackTrace(false)
@Period("1 s")
final class StatsEvent extends Event {
    @Label("Scheduler Id")
    @Description("Unique within the JVM")
    long schedulerId;

    @Label("Name")
    @Description("The name of its threads, or the method that created it")
    @Nullable
    String name;

    @Label("Kind")
    @Description("The timer facility, such as executor or timer")
    @Nullable
    String kind;

    @Label("Created At")
    @Description("The innermost application frame that created it")
    @Nullable
    String createdAt;

    @Label("Created")
    @Description("When it was created, or when the agent found it")
    @Timestamp
    long createdTime;

    @Label("State")
    @Description("running, shutdown, terminated, cancelled, died or collected")
    @Nullable
    String state;

    @Label("Engine")
    @Description("The engine in effect")
    @Nullable
    String engine;

    @Label("Requested Engine")
    @Description("The engine that was asked for")
    @Nullable
    String requestedEngine;

    @Label("Engine Reason")
    @Description("Why the two engines differ")
    @Nullable
    String engineReason;

    @Label("Tick")
    @Description("Width of a wheel's finest slot")
    @Timespan
    long tick;

    @Label("Slots")
    @Description("Slots per level, finest first")
    @Nullable
    String slots;

    @Label("Wake Policy")
    @Description("exact, tick or spin")
    @Nullable
    String wake;

    @Label("Cancel Policy")
    @Description("keep or remove")
    @Nullable
    String cancel;

    @Label("Timer Clock")
    @Description("wall or monotonic")
    @Nullable
    String timerClock;

    @Label("Sample")
    @Description("One timer in this many has events")
    int sample;

    @Label("Remove On Cancel")
    @Description("The pool's own policy")
    boolean removeOnCancel;

    @Label("Added")
    @Description("Tasks accepted since creation")
    long added;

    @Label("Fired")
    @Description("Runs begun since creation")
    long fired;

    @Label("Cancelled")
    @Description("Tasks cancelled since creation")
    long cancelled;

    @Label("Failed")
    @Description("Runs that threw since creation")
    long failed;

    @Label("Rejected")
    @Description("Tasks refused since creation")
    long rejected;

    @Label("Cascades")
    @Description("CascadeRecorder since creation")
    long cascades;

    @Label("Moved")
    @Description("Timers in those batches")
    long moved;

    @Label("Wake-ups")
    @Description("Times that a waiting worker woke")
    long wakeups;

    @Label("Lock Waits")
    @Description("Times that a caller waited for the queue's lock")
    long lockWaits;

    @Label("Lock Wait Time")
    @Description("The total of those waits")
    @Timespan
    long lockWaitTime;

    @Label("Depth")
    @Description("Tasks in the queue")
    int depth;

    @Label("Cancelled Held")
    @Description("Cancelled tasks in the queue")
    int cancelledHeld;

    @Label("Peak Depth")
    @Description("The greatest depth since this scheduler's previous statistics")
    int peakDepth;

    @Label("Maximum Skew")
    @Description("The greatest skew since this scheduler's previous statistics")
    @Timespan
    long maxSkew;

    @Label("Timers Per Level")
    @Description("A wheel's heap, then each level from the finest")
    @Nullable
    String levels;

    @Label("Running")
    @Description("Tasks running now")
    int running;

    @Label("Running Task")
    @Description("The one that has run longest")
    @Nullable
    String runningTask;

    @Label("Running Timer Id")
    @Description("That task's timer")
    long runningTimerId;

    @Label("Running For")
    @Description("How long it has run")
    @Timespan
    long runningFor;

    @Label("Running Thread")
    @Description("The thread that runs it")
    @Nullable
    String runningThread;

    @Label("Generation")
    @Description("0 at first, and one more after each change of engine or policy")
    int generation;

    @Label("Generation Start")
    @Description("When this generation began")
    @Timestamp
    long generationStart;

    @Label("Automatic Tick")
    @Description("The wheel picks its own tick")
    boolean autoTick;

    @Label("Lost Reports")
    @Description("Hooks in this JVM that a throwable cut short, so that counts or events are missing")
    long lostReports;
}
