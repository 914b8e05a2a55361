package dev.tickswap.analyzer.findings;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.analysis.SkewBand;
import dev.tickswap.analyzer.analysis.TaskSummary;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.Stream;

/** More work comes due than the workers get through, though no single run is long enough to take the blame. */
final class WorkerOverloaded implements Rule.PerScheduler {
    // Of waiting for a worker, per fire in the tail.
    private static final long NOTABLE_NANOS = 250 * MILLISECOND;
    private static final long SERIOUS_NANOS = SECOND;

    @Override
    public String name() {
        return "worker-overloaded";
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        SkewBand tail = scheduler.figures().tail();
        long waitNanos = tail.causes().busyWorkerNanos() / Math.max(1, tail.fires());
        long longestHoldNanos = scheduler.tasks().stream()
                .mapToLong(TaskSummary::longestHoldNanos)
                .max()
                .orElse(0);
        if (waitNanos < NOTABLE_NANOS || longestHoldNanos >= waitNanos / 2) {
            return Stream.empty();
        }
        TaskSummary heaviest = Collections.max(
                scheduler.tasks(), Comparator.comparingLong(task -> task.run().totalNanos()));
        return Stream.of(new Finding(
                name(),
                waitNanos >= SERIOUS_NANOS ? Severity.WARNING : Severity.INFO,
                scheduler.name(),
                Evidence.subject(scheduler, ""),
                waitNanos,
                Names.quoted(scheduler.name()) + " has more work than its threads can do in time.",
                "The worst %s on %s waited %s each behind a backlog of other runs. Most of the work is %s: %s of %s at the median, %s in all.%s"
                        .formatted(
                                Units.count(tail.fires(), "fire"),
                                Evidence.scheduler(scheduler),
                                Units.duration(waitNanos),
                                Evidence.task(scheduler, heaviest.name()),
                                Units.count(heaviest.fired(), "run"),
                                Units.duration(heaviest.run().p50Nanos()),
                                Units.duration(heaviest.run().totalNanos()),
                                Evidence.sampled(scheduler)),
                "Spread the deadlines out, have the tasks hand their work to another executor, or "
                        + (scheduler.isTimer()
                                ? "move to a ScheduledThreadPoolExecutor with several threads."
                                : "give the pool more core threads.")));
    }
}
