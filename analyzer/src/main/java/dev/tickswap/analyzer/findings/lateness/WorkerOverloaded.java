package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.analysis.task.TaskRuns;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.host.ProcessStalled;
import dev.tickswap.analyzer.findings.waste.PeriodicDuplicates;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** More work comes due than the workers get through, though no single run is long enough to take the blame. */
public final class WorkerOverloaded implements Rule.PerScheduler {
    public static final String NAME = "worker-overloaded";

    // Of waiting for a worker, per fire in the tail.
    private static final long NOTABLE_NANOS = 250 * MILLISECOND;
    private static final long SERIOUS_NANOS = SECOND;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        SkewBand tail = Phrases.tail(scheduler);
        long waitNanos = tail.causes().busyWorkerNanos() / Math.max(1, tail.fires());
        long longestHoldNanos = scheduler.tasks().stream()
                .mapToLong(TaskSummary::longestHoldNanos)
                .max()
                .orElse(0);
        if (waitNanos < NOTABLE_NANOS || longestHoldNanos >= waitNanos / 2) {
            return Stream.empty();
        }
        TaskSummary heaviest = Collections.max(
                scheduler.tasks(), Comparator.comparingLong(task -> runs(task).totalNanos()));
        boolean overruns = TaskOverruns.overran(scheduler, heaviest)
                && TaskRuns.of(heaviest).excessNanos() >= waitNanos / 2;
        if (overruns
                && scheduler.tasks().stream()
                                .filter(task -> task.skew().maxNanos() >= NOTABLE_NANOS)
                                .count()
                        == 1) {
            // It waits only for its own runs, which no number of threads would start sooner.
            return Stream.empty();
        }
        List<Finding.Key> causes = new ArrayList<>(List.of(new Finding.Key(PeriodicDuplicates.NAME, heaviest.name())));
        if (overruns) {
            causes.add(Phrases.key(TaskOverruns.NAME, scheduler, heaviest.name()));
        }
        if (tail.causes().stallNanos() > tail.causes().busyWorkerNanos()) {
            causes.add(new Finding.Key(ProcessStalled.NAME, ""));
        }
        return Stream.of(new Finding(
                        name(),
                        waitNanos >= SERIOUS_NANOS ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        waitNanos,
                        Names.quoted(scheduler.name()) + " has more work than its threads can do in time.",
                        "The worst %s on %s waited %s each behind a backlog of other runs. Most of the work is %s: %s of %s at the median, %s in all.%s"
                                .formatted(
                                        Units.count(tail.fires(), "fire"),
                                        Phrases.scheduler(scheduler),
                                        Units.duration(waitNanos),
                                        Phrases.task(scheduler, heaviest.name()),
                                        Units.count(runs(heaviest).estimatedCount(), "run"),
                                        Units.duration(runs(heaviest).p50Nanos()),
                                        Units.duration(runs(heaviest).totalNanos()),
                                        Phrases.sampled(scheduler)),
                        KindTraits.moreThreadsFor(scheduler)
                                .map(threads ->
                                        "Spread the deadlines out, have the tasks hand their work to another executor, or "
                                                + threads + ".")
                                .orElse(
                                        "Spread the deadlines out, or have the tasks hand their work to another executor."))
                .followingFrom(causes));
    }

    /** A task that the sample missed is known by its late runs alone. */
    private static Distribution runs(TaskSummary task) {
        return task.run().count() > 0 ? task.run() : task.outsideSample().ownRun();
    }
}
