package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Incidents;
import dev.tickswap.analyzer.analysis.LateFire;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.analysis.TaskSummary;
import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The phrases with which findings point at code. */
final class Evidence {
    private Evidence() {}

    /** As {@code "sessions" (created at Server.start:12)}. */
    static String scheduler(SchedulerSummary scheduler) {
        return Names.quoted(scheduler.name())
                + (scheduler.createdAt().equals(Event.UNKNOWN)
                        ? ""
                        : " (created at " + Names.brief(scheduler.createdAt()) + ")");
    }

    /** As {@code com.example.Export (scheduled at Server.start:14)}. */
    static String task(SchedulerSummary scheduler, String task) {
        return task
                + scheduler
                        .task(task)
                        .map(TaskSummary::site)
                        .map(site -> " (scheduled at " + Names.brief(site) + ")")
                        .orElse("");
    }

    /** A sentence to end a message whose figures come from the scheduler's fires, if those are a sample. */
    static String sampled(SchedulerSummary scheduler) {
        return scheduler.figures().estimated()
                ? " These figures are estimates from 1 timer in "
                        + Units.count(scheduler.figures().sample()) + "."
                : "";
    }

    /** A {@link Finding#subject} for something on a scheduler. */
    static String subject(SchedulerSummary scheduler, String detail) {
        return scheduler.createdAt() + " " + scheduler.name() + " " + detail;
    }

    /** As {@code threw java.io.IOException at 2026-03-01T12:00:00Z}. */
    static String threw(Incidents.Death death) {
        return "threw " + death.exception()
                + (death.rootCause().equals(death.exception()) ? "" : ", caused by " + death.rootCause() + ",")
                + " at " + Instant.ofEpochMilli(death.epochMillis()).truncatedTo(ChronoUnit.SECONDS)
                + (death.beforeRecording() ? ", before the recording began" : "");
    }

    /** The main reason that a fire was late, to follow "it ran 5 ms late, ". */
    static String why(LateFire fire) {
        String blocker = fire.blockedBy();
        return switch (fire.causes().main()) {
            case BUSY_WORKER ->
                blocker == null
                        ? "behind other tasks"
                        : blocker.equals(fire.task())
                                ? "behind earlier runs of the same task"
                                : "behind " + Names.brief(blocker);
            case PAUSE ->
                "with the JVM paused for " + Units.duration(fire.causes().pauseNanos()) + " of that";
            case CLOCK -> "because the wall clock jumped ahead";
            case CASCADE -> "while the wheel was moving timers";
            case TICK -> "waiting for the next tick";
            case STALL ->
                "because the whole process did not run for "
                        + Units.duration(fire.causes().stallNanos());
            case HAND_OFF -> "waiting for the thread that it was handed to";
            case WAKE_UP -> "waiting for its worker thread to wake up";
        };
    }
}
