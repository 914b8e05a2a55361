package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.analyzer.analysis.Observed;
import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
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
 * @param ownRun the run times, less the JVM's pauses and the process's stalls in them
 * @param period null unless one of its periodic timers ran twice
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
        Distribution ownRun,
        Causes causes,
        List<Blocker> blockers,
        @Nullable CatchUp catchUp,
        @Nullable Period period,
        OutsideSample outsideSample,
        Observed observers) {
    private static final int BLOCKERS = 8;

    /** A task that held the worker while this one was due. The times leave out pauses and stalls. */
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

    /**
     * The fires that were kept beside the sample because they were long, very late or failed. Each stands for itself
     * alone. They count towards the task's maxima, blockers and catching up, and towards nothing else.
     */
    public record OutsideSample(Distribution ownRun, Causes causes) {
        public long fires() {
            return ownRun.count();
        }

        static OutsideSample merge(List<OutsideSample> parts) {
            return new OutsideSample(
                    Distribution.merge(Sums.each(parts, OutsideSample::ownRun)),
                    parts.stream().map(OutsideSample::causes).reduce(Causes.NONE, Causes::plus));
        }
    }

    /** Its observers of this type: several if its summary was merged from several of one JVM. */
    public <T extends Observer> List<T> observed(Class<T> type) {
        return observers.of(type);
    }

    public long fired() {
        return skew.estimatedCount();
    }

    /** The longest that a single run of any task kept this one waiting. */
    public long longestHoldNanos() {
        return Sums.max(blockers, Blocker::maxNanos);
    }

    public static TaskSummary merge(List<TaskSummary> parts) {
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
                Distribution.merge(Sums.each(parts, TaskSummary::ownRun)),
                parts.stream().map(TaskSummary::causes).reduce(Causes.NONE, Causes::plus),
                Blocker.worst(Sums.all(parts, TaskSummary::blockers)),
                parts.stream()
                        .map(TaskSummary::catchUp)
                        .filter(Objects::nonNull)
                        .max(Comparator.comparingLong(CatchUp::runs))
                        .orElse(null),
                parts.stream()
                        .map(TaskSummary::period)
                        .filter(Objects::nonNull)
                        .reduce(Period::plus)
                        .orElse(null),
                OutsideSample.merge(Sums.each(parts, TaskSummary::outsideSample)),
                Observed.merge(Sums.each(parts, TaskSummary::observers)));
    }
}
