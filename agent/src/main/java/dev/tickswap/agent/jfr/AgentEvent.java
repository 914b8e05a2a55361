package dev.tickswap.agent.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("tickswap.Agent")
@Label("Agent")
@Description("The agent and the JVM that made this recording")
@Category("tickswap")
@StackTrace(false)
@Period("everyChunk")
final class AgentEvent extends Event {
    @Label("Format Version")
    @Description("The version of these events")
    int formatVersion;

    @Label("Agent Version")
    @Nullable
    String agentVersion;

    @Label("Options")
    @Description("Those in force for new schedulers, without paths")
    @Nullable
    String options;

    @Label("No Effect")
    @Description("A sentence on each line for an option that has changed nothing")
    @Nullable
    String noEffect;

    @Label("Attached")
    @Description("Loaded into a running JVM")
    boolean attached;

    @Label("Started At")
    @Description("When the agent was loaded")
    @Timestamp
    long startedAt;

    @Label("Host")
    @Nullable
    String host;

    @Label("Process Id")
    long pid;

    @Label("Java Version")
    @Nullable
    String javaVersion;

    @Label("Forgotten Schedulers")
    @Description("Ended schedulers that are no longer remembered")
    long forgottenSchedulers;

    @Label("Forgotten Added")
    @Description("Their adds")
    long forgottenAdded;

    @Label("Forgotten Fired")
    @Description("Their fires")
    long forgottenFired;

    @Label("Forgotten Cancelled")
    @Description("Their cancels")
    long forgottenCancelled;

    @Label("Lost Reports")
    @Description("Hooks in this JVM that a throwable cut short, so that counts or events are missing")
    long lostReports;
}
