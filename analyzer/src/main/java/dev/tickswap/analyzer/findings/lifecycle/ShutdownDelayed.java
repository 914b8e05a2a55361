package dev.tickswap.analyzer.findings.lifecycle;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A pool that was shut down cannot terminate, because a task in its queue is not yet due. */
public final class ShutdownDelayed extends Rule.PerScheduler {
    static final String NAME = "shutdown-delayed";

    private static final long NOTABLE_NANOS = 700 * MILLISECOND;
    /** Of the wait so far and still to come. A pool that drains sooner is only finishing its work. */
    private static final long SERIOUS_NANOS = 3 * SECOND;

    public ShutdownDelayed() {
        super(NAME, EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        List<EvidenceEvent.ShutdownWait> waits =
                EvidenceLog.latest(scheduler, EvidenceEvent.ShutdownWait.class).stream()
                        .filter(wait -> wait.waitedNanos() >= NOTABLE_NANOS && isLong(wait))
                        .toList();
        return waits.stream()
                .max(Comparator.comparingLong(EvidenceEvent.ShutdownWait::waitedNanos))
                .map(wait -> finding(scheduler, wait, waits.size()))
                .stream();
    }

    private static boolean isLong(EvidenceEvent.ShutdownWait wait) {
        return wait.periodic() || wait.dueInNanos() >= SERIOUS_NANOS - wait.waitedNanos();
    }

    private static Finding finding(SchedulerSummary scheduler, EvidenceEvent.ShutdownWait wait, int pools) {
        String state = wait.cancelled()
                ? "is cancelled, but stays queued for another " + Units.duration(wait.dueInNanos())
                : wait.periodic()
                        ? "goes on repeating"
                        : "was not due for another " + Units.duration(wait.dueInNanos());
        String message = "%s was shut down%s, and had not terminated %s later: %s %s.%s%s"
                .formatted(
                        Phrases.scheduler(scheduler),
                        Phrases.at(wait.shutdownSite()),
                        Units.duration(wait.waitedNanos()),
                        Phrases.task(scheduler, wait.task()),
                        state,
                        wait.queued() > 1 ? " " + Units.count(wait.queued()) + " tasks were queued." : "",
                        pools > 1 ? " " + Units.count(pools) + " pools like it waited so." : "");
        return new Finding(
                        NAME,
                        Severity.WARNING,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        wait.waitedNanos(),
                        "%s keeps %s from terminating."
                                .formatted(Names.brief(wait.task()), Names.quoted(scheduler.name())),
                        message,
                        advice(scheduler, wait))
                .seen(new Span(wait.timeNanos() - wait.waitedNanos(), wait.timeNanos()))
                .about(List.of(wait.task()));
    }

    private static String advice(SchedulerSummary scheduler, EvidenceEvent.ShutdownWait wait) {
        if (!scheduler.swappable()) {
            return "Call cancelDelayedTasksOnShutdown() on the pool, or cancel the task before the shutdown.";
        }
        if (wait.cancelled()) {
            return "Call setRemoveOnCancelPolicy(true) on the pool, or use the agent option cancel=remove. "
                    + Phrases.swap("cancel=remove");
        }
        return "Call %s(false) on the pool before shutdown(), or cancel the task first."
                .formatted(
                        wait.periodic()
                                ? "setContinueExistingPeriodicTasksAfterShutdownPolicy"
                                : "setExecuteExistingDelayedTasksAfterShutdownPolicy");
    }
}
