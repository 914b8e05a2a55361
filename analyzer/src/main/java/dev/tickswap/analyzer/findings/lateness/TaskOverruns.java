package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskRuns;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.Stacks;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A periodic task takes longer than its own period. A fixed delay on a pool counts from a run's end, and cannot. */
public final class TaskOverruns extends Rule.PerScheduler {
    public static final String NAME = "task-overruns";

    /** One run that ends this far past its period needs no pattern to back it. */
    private static final long NO_ACCIDENT_NANOS = SECOND;

    private static final long BEHIND_NANOS = 300 * MILLISECOND;
    private static final int RUNS_OF_A_HABIT = 3;

    public TaskOverruns() {
        super(NAME, EventGroup.FIRES);
    }

    /** Whether a run of this task was still going when its next was due. */
    static boolean overran(SchedulerSummary scheduler, TaskSummary task) {
        TaskRuns.Overrun worst = TaskRuns.of(task).worst();
        return worst != null && (worst.fixedRate() || KindTraits.has(scheduler, Trait.LIKE_TIMER));
    }

    /** Whether most of its runs do, so that it falls ever further behind. */
    static boolean isChronic(SchedulerSummary scheduler, TaskSummary task) {
        TaskRuns runs = TaskRuns.of(task);
        // Beside a sample only the long and the late runs are kept, so their share says little.
        boolean behind = scheduler.figures().estimated()
                ? task.skew().maxNanos() >= BEHIND_NANOS
                : runs.excessNanos() >= BEHIND_NANOS;
        return overran(scheduler, task)
                && runs.overruns() >= RUNS_OF_A_HABIT
                && 2 * runs.overruns() >= runs.runs()
                && behind;
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.tasks().stream()
                .filter(task -> overran(scheduler, task))
                .filter(task -> TaskRuns.of(task).longOverruns() > 0 || isChronic(scheduler, task))
                .map(task -> finding(scheduler, task));
    }

    private static Finding finding(SchedulerSummary scheduler, TaskSummary task) {
        TaskRuns runs = TaskRuns.of(task);
        TaskRuns.Overrun worst = Objects.requireNonNull(runs.worst());
        boolean habit = runs.longOverruns() >= RUNS_OF_A_HABIT
                && (worst.excessNanos() >= BEHIND_NANOS
                        || (!scheduler.figures().estimated() && 100 * runs.longOverruns() >= runs.runs()));
        boolean serious = habit || worst.excessNanos() >= NO_ACCIDENT_NANOS || isChronic(scheduler, task);
        boolean overlaps = worst.handedOff() && task.skew().maxNanos() < worst.excessNanos() / 2;
        String message = "%s has a period of %s on %s, but %s took longer, up to %s. %s%s"
                .formatted(
                        Phrases.task(scheduler, task.name()),
                        Units.duration(worst.periodNanos()),
                        Phrases.scheduler(scheduler),
                        scheduler.figures().estimated()
                                ? "at least " + Units.count(runs.overruns(), "run")
                                : Units.count(runs.overruns()) + " of its " + Units.count(runs.runs(), "run"),
                        Units.duration(worst.ownRunNanos()),
                        overlaps
                                ? "Each run gets a thread of its own, so they overlapped."
                                : "The next run had to wait for each.",
                        Stacks.sentence(scheduler, task.name()));
        return new Finding(
                        NAME,
                        serious ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, task.name()),
                        worst.excessNanos(),
                        "%s on %s takes longer than its own period."
                                .formatted(Names.brief(task.name()), Names.quoted(scheduler.name())),
                        message,
                        advice(scheduler, task, worst))
                .seen(Occasions.of(task, Occasions.Sort.OVERRUN, 0))
                .withStack(Stacks.frames(scheduler, task.name()))
                .about(List.of(task.name()));
    }

    private static String advice(SchedulerSummary scheduler, TaskSummary task, TaskRuns.Overrun worst) {
        String instead = "";
        if (KindTraits.has(scheduler, Trait.OVERLAPS_RUNS)) {
            instead = " With @DisallowConcurrentExecution its runs do not overlap.";
        } else if (worst.fixedRate()) {
            instead = " With a fixed delay (%s) it makes up no missed runs."
                    .formatted(KindTraits.of(scheduler).fixedDelayCall());
        }
        boolean holdsOthers = scheduler.tasks().stream()
                .filter(other -> !other.name().equals(task.name()))
                .flatMap(other -> other.blockers().stream())
                .anyMatch(blocker -> blocker.task().equals(task.name()) && blocker.maxNanos() >= worst.periodNanos());
        return "Make %s quicker, or give it a period above %s.%s%s"
                .formatted(
                        Names.brief(task.name()),
                        Units.duration(worst.ownRunNanos()),
                        instead,
                        holdsOthers ? " On a scheduler of its own it holds up no other task." : "");
    }
}
