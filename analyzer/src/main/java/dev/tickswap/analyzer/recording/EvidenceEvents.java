package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The events that the rules of findings need, beyond those that the figures come from. */
final class EvidenceEvents {
    /** By JFR's name for the event. */
    static final Map<String, Function<Fields, Event>> DECODERS = Map.ofEntries(
            Map.entry("tickswap.Stall", EvidenceEvents::stall),
            Map.entry("tickswap.RunStack", EvidenceEvents::runStack),
            Map.entry("tickswap.QueueStalled", EvidenceEvents::queueStalled),
            Map.entry("tickswap.PendingTasks", EvidenceEvents::pendingTasks),
            Map.entry("tickswap.ShutdownWait", EvidenceEvents::shutdownWait),
            Map.entry("tickswap.PeriodicCopies", EvidenceEvents::periodicCopies),
            Map.entry("tickswap.FrequentTask", EvidenceEvents::frequentTask),
            Map.entry("tickswap.ExitBlocked", EvidenceEvents::exitBlocked),
            Map.entry("tickswap.FailureTotal", EvidenceEvents::failureTotal),
            Map.entry("tickswap.RejectionTotal", EvidenceEvents::rejectionTotal),
            Map.entry("tickswap.Misfire", EvidenceEvents::misfire));

    private EvidenceEvents() {}

    private static Event stall(Fields event) {
        return new ProcessStall(
                event.timeNanos(), event.durationNanos(), event.text("reason").equals("throttled"));
    }

    private static Event runStack(Fields event) {
        return new Sighting.RunStack(
                event.timeNanos(),
                event.schedulerId(),
                event.text("task"),
                event.flag("wrapper"),
                event.number("runningFor"),
                stack(event));
    }

    private static Event queueStalled(Fields event) {
        return new Sighting.QueueStalled(
                event.timeNanos(),
                event.schedulerId(),
                event.number("overdue"),
                event.number("idleFor"),
                event.number("fired"),
                event.number("workers"),
                event.number("running"),
                event.optionalText("runningTask"),
                event.optionalText("frames") == null ? null : stack(event));
    }

    private static Event pendingTasks(Fields event) {
        return new Sighting.PendingTasks(
                event.timeNanos(),
                event.schedulerId(),
                event.text("task"),
                event.number("count"),
                event.number("dueIn"));
    }

    private static Event shutdownWait(Fields event) {
        return new Sighting.ShutdownWait(
                event.timeNanos(),
                event.schedulerId(),
                event.text("task"),
                event.number("dueIn"),
                event.flag("periodic"),
                event.flag("cancelled"),
                event.number("queued"),
                event.number("waited"),
                event.text("shutdownSite"));
    }

    private static Event periodicCopies(Fields event) {
        return new Sighting.PeriodicCopies(
                event.timeNanos(),
                event.schedulerId(),
                event.text("task"),
                event.number("interval"),
                event.number("copies"),
                event.number("alike"),
                event.number("added"),
                lines(event, "sites"),
                event.number("paths"),
                event.number("spread"),
                event.flag("byTimer"));
    }

    private static Event frequentTask(Fields event) {
        return new Sighting.FrequentTask(
                event.timeNanos(),
                event.schedulerId(),
                event.text("task"),
                event.number("runs"),
                Math.max(1, event.number("window")),
                event.number("medianRun"),
                event.number("interval"),
                event.flag("rearms"));
    }

    private static Event exitBlocked(Fields event) {
        return new Sighting.ExitBlocked(
                event.timeNanos(),
                event.schedulerId(),
                event.text("workerThread"),
                event.number("blockedFor"),
                event.optionalText("task"),
                event.flag("periodic"),
                event.flag("managed"));
    }

    private static Event failureTotal(Fields event) {
        return new Sighting.FailureTotal(
                event.timeNanos(),
                event.schedulerId(),
                event.text("task"),
                event.text("exception"),
                event.text("rootCause"),
                event.number("count"),
                event.number("read"),
                event.flag("fatal"),
                event.flag("handled"),
                event.flag("atShutdown"),
                event.number("sinceLast"));
    }

    private static Event rejectionTotal(Fields event) {
        return new Sighting.RejectionTotal(
                event.timeNanos(),
                event.schedulerId(),
                event.number("count"),
                event.number("fromOutside"),
                event.text("task"),
                event.text("site"),
                event.number("sinceLast"),
                event.optionalText("shutdownSite"),
                event.number("sinceShutdown"),
                event.flag("atExit"));
    }

    private static Event misfire(Fields event) {
        return new Sighting.Misfire(event.timeNanos(), event.schedulerId(), event.text("task"), event.number("lateBy"));
    }

    private static Sighting.Stack stack(Fields event) {
        return new Sighting.Stack(
                event.text("workerThread"),
                event.optionalText("entry"),
                event.optionalText("frame"),
                lines(event, "frames"));
    }

    private static List<String> lines(Fields event, String field) {
        return requireNonNullElse(event.optionalText(field), "").lines().toList();
    }
}
