package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.host.ClockStep;
import dev.tickswap.analyzer.findings.host.LateFromPauses;
import dev.tickswap.analyzer.findings.host.ProcessStalled;
import dev.tickswap.analyzer.findings.lateness.BlockedByTask;
import dev.tickswap.analyzer.findings.lateness.CoarseTick;
import dev.tickswap.analyzer.findings.lateness.QueueStalled;
import dev.tickswap.analyzer.findings.lateness.TaskOverruns;
import dev.tickswap.analyzer.findings.lateness.WorkerOverloaded;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.List;
import java.util.Objects;

/** The phrases with which findings point at code. */
public final class Phrases {
    private Phrases() {}

    /** As {@code "sessions" (created at Server.start:12)}. */
    public static String scheduler(SchedulerSummary scheduler) {
        return Names.quoted(scheduler.name())
                + (scheduler.createdAt().equals(Event.UNKNOWN)
                        ? ""
                        : " (created at " + Names.brief(scheduler.createdAt()) + ")");
    }

    /** As {@code com.example.Export (scheduled at Server.start:14)}. */
    public static String task(SchedulerSummary scheduler, String task) {
        return task
                + scheduler
                        .task(task)
                        .map(TaskSummary::site)
                        .map(site -> " (scheduled at " + Names.brief(site) + ")")
                        .orElse("");
    }

    /** A sentence to end a message whose figures come from the scheduler's fires, if those are a sample. */
    public static String sampled(SchedulerSummary scheduler) {
        return scheduler.figures().estimated()
                ? " These figures are estimates from 1 timer in "
                        + Units.count(scheduler.figures().sample()) + "."
                : "";
    }

    /** A sentence to end a message about an engine that the scheduler has since left. */
    public static String untilSwap(SchedulerSummary onEngine) {
        return onEngine.current() ? "" : " That was before a swap changed its options.";
    }

    /** A {@link Finding#subject} for something on a scheduler. */
    public static String subject(SchedulerSummary scheduler, String detail) {
        return scheduler.createdAt() + " " + scheduler.name() + " " + detail;
    }

    public static Finding.Key key(String rule, SchedulerSummary scheduler, String detail) {
        return new Finding.Key(rule, subject(scheduler, detail));
    }

    /** As {@code " at Client.close:9"}; empty if the site is not known. */
    public static String at(String site) {
        return site.equals(Event.UNKNOWN) ? "" : " at " + Names.brief(site);
    }

    /** A sentence that says how to put agent options into effect. */
    public static String swap(String options) {
        return "To apply it without a restart, run tickswap swap PID " + options + " on that host.";
    }

    /** The first three, joined, and a count of the rest. */
    public static String some(List<String> items, String joiner) {
        String first = String.join(joiner, items.subList(0, Math.min(3, items.size())));
        return items.size() > 3 ? first + " (and " + Units.count(items.size() - 3L) + " more)" : first;
    }

    /** When the recording began, on the scale of its events' times. */
    public static long startNanos(Analysis jvm) {
        return jvm.jvms().get(0).span().fromNanos();
    }

    /** The scheduler's latest fires. A small sample may have none of them, so then those kept beside it stand in. */
    public static SkewBand tail(SchedulerSummary scheduler) {
        Figures figures = scheduler.figures();
        if (!figures.estimated() || figures.skew().count() >= 100) {
            return figures.tail();
        }
        List<LateFire> worst = figures.worstFires();
        return new SkewBand(
                0, worst.size(), worst.stream().map(LateFire::causes).reduce(Causes.NONE, Causes::plus));
    }

    /** The findings that would account for a fire's lateness, likeliest first. */
    public static List<Finding.Key> causesOf(SchedulerSummary scheduler, LateFire fire) {
        String blocker = Objects.requireNonNullElse(fire.blockedBy(), "");
        return switch (fire.causes().main()) {
            case BUSY_WORKER ->
                List.of(
                        key(BlockedByTask.NAME, scheduler, blocker),
                        key(TaskOverruns.NAME, scheduler, blocker),
                        key(WorkerOverloaded.NAME, scheduler, ""));
            case PAUSE -> List.of(new Finding.Key(LateFromPauses.NAME, ""));
            case STALL -> List.of(new Finding.Key(ProcessStalled.NAME, ""));
            case CLOCK -> List.of(new Finding.Key(ClockStep.NAME, ""));
            case WAKE_UP, HAND_OFF -> List.of(key(QueueStalled.NAME, scheduler, ""));
            case TICK -> List.of(key(CoarseTick.NAME, scheduler, fire.task()));
            case CASCADE -> List.of();
        };
    }

    /** As {@code threw java.io.IOException at 2026-03-01 12:00:00 UTC}. */
    public static String threw(Incidents.Death death) {
        return "threw " + death.exception()
                + (death.rootCause().equals(death.exception()) ? "" : ", caused by " + death.rootCause() + ",")
                + " at " + Clock.moment(death.span().fromNanos())
                + (death.beforeRecording() ? ", before the recording began" : "");
    }

    /** Whether all such deaths came while the JVM was exiting, or of the scheduler's own shutdown. */
    public static boolean atShutdown(SchedulerSummary scheduler, Incidents.Death death) {
        List<EvidenceEvent.FailureTotal> like = EvidenceLog.latest(scheduler, EvidenceEvent.FailureTotal.class).stream()
                .filter(total -> total.fatal()
                        && total.task().equals(death.task())
                        && total.rootCause().equals(death.rootCause()))
                .toList();
        return !like.isEmpty() && like.stream().allMatch(EvidenceEvent.FailureTotal::atShutdown);
    }

    /** The main reason that a fire was late, to follow "it ran 5 ms late, ". */
    public static String why(LateFire fire) {
        String blocker = fire.blockedBy();
        return switch (fire.causes().main()) {
            case BUSY_WORKER ->
                blocker == null
                        ? "behind other tasks"
                        : blocker.equals(Event.OTHER_WORK)
                                ? "behind the event loop's I/O and plain tasks"
                                : blocker.equals(fire.task())
                                        ? "behind earlier runs of the same task"
                                        : "behind " + Names.brief(blocker);
            case PAUSE ->
                2 * fire.causes().allocationStallNanos() > fire.causes().pauseNanos()
                        ? "while its worker waited for the collector to free memory"
                        : "with the JVM paused for "
                                + Units.duration(fire.causes().pauseNanos()) + " of that";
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
