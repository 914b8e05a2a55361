package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Distribution;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.analysis.TaskSummary;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One task's run keeps the worker from timers that are due. There is one finding per such task. */
final class BlockedByTask implements Rule.PerScheduler {
    private static final long SLOW_NANOS = 100 * MILLISECOND;
    /** One hold of this length needs no pattern to back it. */
    private static final long NO_ACCIDENT_NANOS = 300 * MILLISECOND;
    /** A hold of this length matters however long the timer had been waiting. */
    private static final long ALWAYS_MATTERS_NANOS = 5 * SECOND;

    private static final int RUNS_OF_A_HABIT = 3;

    private record Hold(TaskSummary victim, TaskSummary.Blocker blocker) {
        boolean matters() {
            return blocker.maxNanos()
                    >= Math.min(ALWAYS_MATTERS_NANOS, victim.delay().p50Nanos() / 10);
        }

        boolean ofAnotherTask() {
            return !victim.name().equals(blocker.task());
        }
    }

    @Override
    public String name() {
        return "blocked-by-task";
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        Map<String, List<Hold>> byBlocker = new TreeMap<>();
        for (TaskSummary victim : scheduler.tasks()) {
            for (TaskSummary.Blocker blocker : victim.blockers()) {
                if (blocker.maxNanos() >= SLOW_NANOS / 2) {
                    byBlocker
                            .computeIfAbsent(blocker.task(), task -> new ArrayList<>())
                            .add(new Hold(victim, blocker));
                }
            }
        }
        return byBlocker.values().stream().map(holds -> finding(scheduler, holds));
    }

    private Finding finding(SchedulerSummary scheduler, List<Hold> holds) {
        Hold worst = Collections.max(
                holds,
                Comparator.comparing(Hold::matters)
                        .thenComparing(Hold::ofAnotherTask)
                        .thenComparingLong(hold -> hold.blocker.maxNanos()));
        String blocker = worst.blocker.task();
        long holdNanos = worst.blocker.maxNanos();
        Distribution runs = scheduler.task(blocker).map(TaskSummary::run).orElse(Distribution.EMPTY);
        long slowRuns = runs.countFrom(SLOW_NANOS);
        boolean habit = slowRuns >= RUNS_OF_A_HABIT || 2 * slowRuns >= runs.estimatedCount();
        boolean certain = holdNanos >= (habit ? SLOW_NANOS : NO_ACCIDENT_NANOS);
        String message = "On %s, %s waited up to %s behind %s. That held up %s of its %s."
                .formatted(
                        Evidence.scheduler(scheduler),
                        worst.victim.name(),
                        Units.duration(holdNanos),
                        worst.ofAnotherTask() ? Evidence.task(scheduler, blocker) : "earlier runs of the same task",
                        Units.count(worst.blocker.fires()),
                        Units.count(worst.victim.fired(), "fire"));
        if (runs.estimatedCount() == 1) {
            message += " %s ran once, for %s.".formatted(Names.brief(blocker), Units.duration(runs.maxNanos()));
        } else if (runs.count() > 0) {
            message += " %s ran %s, for %s at the median and %s at most."
                    .formatted(
                            Names.brief(blocker),
                            Units.count(runs.estimatedCount(), "time"),
                            Units.duration(runs.p50Nanos()),
                            Units.duration(runs.maxNanos()));
        }
        if (holds.size() > 1) {
            message += " It also held up " + Units.count(holds.size() - 1L, "other task") + ".";
        }
        return new Finding(
                name(),
                worst.matters() && certain ? Severity.WARNING : Severity.INFO,
                scheduler.name(),
                Evidence.subject(scheduler, blocker),
                holdNanos,
                "%s holds up the timers of %s.".formatted(Names.brief(blocker), Names.quoted(scheduler.name())),
                message + Evidence.sampled(scheduler),
                "Have %s hand its work to another executor, or %s. No engine can start a timer on a busy thread."
                        .formatted(
                                Names.brief(blocker),
                                scheduler.isTimer()
                                        ? "give it a Timer of its own"
                                        : "give the pool more core threads"));
    }
}
