package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.stream.Stream;

/** Each cancel searches a deep queue, as {@code remove} must for a task that is not the pool's own. */
public final class SlowCancel extends Rule.PerScheduler {
    private static final long DEEP = 2_000;
    private static final long MANY_CANCELS = 1_000;

    /** A cancel that does not search takes about a microsecond. */
    private static final long SLOW_NANOS = 4_000;

    private static final long SERIOUS_NANOS = 250 * MILLISECOND;
    private static final int SERIOUS_PERCENT_OF_TIME = 5;

    public SlowCancel() {
        super("slow-cancel", EventGroup.REMOVES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        Figures figures = scheduler.figures();
        CallCosts costs = figures.callCost();
        long cancels = figures.inRecording().cancelled();
        long totalNanos = costs.perCancelNanos() * costs.cancel().estimatedCount();
        // Waiting for the lock is another rule's subject, and so is a JVM in which all calls are slow.
        long ownNanos = totalNanos - figures.inRecording().lockWaitNanos();
        if (figures.queue().peak() < DEEP
                || cancels < MANY_CANCELS
                || ownNanos / cancels
                        < Math.max(SLOW_NANOS, 5 * costs.schedule().p50Nanos())) {
            return Stream.empty();
        }
        boolean serious = ownNanos >= Math.max(SERIOUS_NANOS, jvm.durationNanos() / 100 * SERIOUS_PERCENT_OF_TIME);
        return Stream.of(
                new Finding(
                        name(),
                        serious ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        totalNanos,
                        "Cancels on %s are slow.".formatted(Names.quoted(scheduler.name())),
                        "On %s, %s took about %s each and %s in all, with up to %s tasks queued."
                                .formatted(
                                        Phrases.scheduler(scheduler),
                                        Units.count(cancels, "cancel"),
                                        Units.duration(totalNanos / cancels),
                                        Units.duration(totalNanos),
                                        Units.count(figures.queue().peak())),
                        "The pool's remove searches its whole queue for a wrapper, with the lock held. Drop that call, and use the agent option cancel=remove, or call purge() now and then."));
    }
}
