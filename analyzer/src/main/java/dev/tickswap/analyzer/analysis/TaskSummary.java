package dev.tickswap.analyzer.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One task's timers on one scheduler, within the recording. Under sampling, all but {@code failed} are estimates.
 *
 * @param site the application frame that first scheduled it, if known
 * @param retained cancels that left the task in the queue
 * @param delay the delays that it was queued with, periods included
 * @param blockers the tasks that it waited behind, longest single hold first
 */
public record TaskSummary(
        String name,
        @Nullable String site,
        long added,
        long cancelled,
        long retained,
        long failed,
        Distribution delay,
        Distribution skew,
        Distribution run,
        Causes causes,
        List<Blocker> blockers,
        @Nullable CatchUp catchUp) {
    private static final int BLOCKERS = 8;

    /** A task that held the worker while this one was due. The times leave out JVM pauses. */
    public record Blocker(String task, long fires, long totalNanos, long maxNanos) {
        static List<Blocker> worst(List<Blocker> all) {
            return Sums.top(Sums.mergeBy(all, Blocker::task, Blocker::merge), Blocker::maxNanos, BLOCKERS);
        }

        private static Blocker merge(List<Blocker> parts) {
            return new Blocker(
                    parts.get(0).task,
                    Sums.sum(parts, Blocker::fires),
                    Sums.sum(parts, Blocker::totalNanos),
                    Sums.max(parts, Blocker::maxNanos));
        }
    }

    /** A fixed-rate task's longest burst of {@code runs} back to back, and the late fire that owed them. */
    public record CatchUp(long runs, LateFire first) {}

    public long fired() {
        return skew.estimatedCount();
    }

    /** The longest that a single run of any task kept this one waiting. */
    public long longestHoldNanos() {
        return Sums.max(blockers, Blocker::maxNanos);
    }

    static TaskSummary merge(List<TaskSummary> parts) {
        return new TaskSummary(
                parts.get(0).name,
                parts.stream()
                        .map(TaskSummary::site)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                Sums.sum(parts, TaskSummary::added),
                Sums.sum(parts, TaskSummary::cancelled),
                Sums.sum(parts, TaskSummary::retained),
                Sums.sum(parts, TaskSummary::failed),
                Distribution.merge(Sums.each(parts, TaskSummary::delay)),
                Distribution.merge(Sums.each(parts, TaskSummary::skew)),
                Distribution.merge(Sums.each(parts, TaskSummary::run)),
                parts.stream().map(TaskSummary::causes).reduce(Causes.NONE, Causes::plus),
                Blocker.worst(Sums.all(parts, TaskSummary::blockers)),
                parts.stream()
                        .map(TaskSummary::catchUp)
                        .filter(Objects::nonNull)
                        .max(Comparator.comparingLong(CatchUp::runs))
                        .orElse(null));
    }
}
