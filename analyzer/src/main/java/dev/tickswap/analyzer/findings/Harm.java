package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.LateSpells;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;

/** The one measure of how much lateness matters: beside the timer's own delay, by how often, and by how much of the time. */
public final class Harm {
    /** A wait of this length matters however long the timer's delay. */
    private static final long ALWAYS_MATTERS_NANOS = 5 * Rule.SECOND;

    /** Above the waits of a machine that is short of CPU. */
    private static final long SPELL_NANOS = 100 * Rule.MILLISECOND;

    private static final int TENTH = 10;

    private Harm() {}

    /** Whether a wait is long beside the delay that the task asked for. */
    public static boolean matters(TaskSummary task, long waitNanos) {
        return waitNanos >= Math.min(ALWAYS_MATTERS_NANOS, task.delay().p50Nanos() / TENTH);
    }

    /** Whether the task's timers wait for a busy worker again and again for a tenth of the time, or for most of it. */
    public static boolean recurs(SchedulerSummary scheduler, TaskSummary task) {
        LateSpells spells = LateSpells.of(task);
        long lifeNanos = scheduler.tenure().durationNanos();
        return spells.totalNanos() >= Math.max(Rule.SECOND, lifeNanos / (spells.count() > 1 ? TENTH : 2))
                && spells.meanNanos() >= SPELL_NANOS
                && task.delay().maxNanos() > 0
                && matters(task, Math.min(spells.meanNanos(), task.skew().maxNanos()));
    }

    /** A sentence, after a space, on how often the task's timers waited; empty if that was only once. */
    public static String howOften(SchedulerSummary scheduler, TaskSummary task) {
        LateSpells spells = LateSpells.of(task);
        return spells.count() < 2
                ? ""
                : " %s was overdue in %s, for %s of the time."
                        .formatted(
                                Names.brief(task.name()),
                                Units.count(spells.count(), "spell"),
                                Units.percent((double) spells.totalNanos(), (double) Math.max(
                                        spells.totalNanos(), scheduler.tenure().durationNanos())));
    }

    /** False for a scheduler that is used as a plain executor, to which no advice about timeouts applies. */
    public static boolean hasDelays(SchedulerSummary scheduler) {
        return scheduler.tasks().stream().allMatch(task -> task.delay().count() == 0)
                || scheduler.tasks().stream().anyMatch(task -> task.delay().maxNanos() > 0);
    }
}
