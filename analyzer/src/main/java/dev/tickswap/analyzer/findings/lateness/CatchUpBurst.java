package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A fixed-rate task falls behind, and then makes all the runs that it owes at once. */
public final class CatchUpBurst extends Rule.PerScheduler {
    public static final String NAME = "catch-up-burst";

    private static final int BURST_RUNS = 5;
    private static final long NOTABLE_NANOS = 100 * MILLISECOND;
    /** Of lateness that one run, a pause or the clock explains. A backlog of short runs can come of a stall. */
    private static final long SERIOUS_NANOS = 300 * MILLISECOND;

    public CatchUpBurst() {
        super(NAME, EventGroup.FIRES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.tasks().stream()
                .map(TaskSummary::catchUp)
                .filter(Objects::nonNull)
                .filter(burst -> burst.runs() >= BURST_RUNS && burst.first().skewNanos() >= NOTABLE_NANOS)
                .map(burst -> finding(scheduler, burst.runs(), burst.first()));
    }

    private Finding finding(SchedulerSummary scheduler, long runs, LateFire first) {
        Causes causes = first.causes();
        String blocker = Objects.requireNonNullElse(first.blockedBy(), "");
        // Whether these holds are a fault is for the finding that this one follows from.
        long longestHoldNanos = blocker.equals(Event.OTHER_WORK) || BlockedByTask.isOneOff(scheduler, blocker)
                ? 0
                : scheduler
                        .task(first.task())
                        .map(TaskSummary::longestHoldNanos)
                        .orElse(0L);
        long explainedNanos =
                causes.clockNanos() + causes.pauseNanos() + Math.min(causes.busyWorkerNanos(), longestHoldNanos);
        boolean serious = explainedNanos >= SERIOUS_NANOS || first.skewNanos() >= SECOND;
        return new Finding(
                        name(),
                        serious ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, first.task()),
                        runs,
                        "%s on %s ran %s back to back to catch up."
                                .formatted(
                                        Names.brief(first.task()),
                                        Names.quoted(scheduler.name()),
                                        Units.count(runs, "time")),
                        "%s has a fixed rate of one run per %s on %s. It ran %s late, %s, and then %s back to back."
                                .formatted(
                                        Phrases.task(scheduler, first.task()),
                                        Units.duration(first.periodNanos()),
                                        Names.quoted(scheduler.name()),
                                        Units.duration(first.skewNanos()),
                                        Phrases.why(first),
                                        Units.count(runs, "time")),
                        "Unless every missed run must be made up, "
                                + KindTraits.of(scheduler).skipMissedRuns() + ".")
                .seen(scheduler
                        .task(first.task())
                        .map(task -> Occasions.of(
                                task, causes.main(), Math.max(NOTABLE_NANOS, (BURST_RUNS - 1) * first.periodNanos())))
                        .orElse(Span.NEVER)
                        .with(first.span()))
                .about(List.of(first.task()))
                .followingFrom(Phrases.causesOf(scheduler, first));
    }
}
