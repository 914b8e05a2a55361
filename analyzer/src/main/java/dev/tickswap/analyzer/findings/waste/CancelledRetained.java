package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.queue.QueueDepth;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Cancelled tasks pile up in a queue. Those with short delays soon leave by themselves, so it takes more of them. */
public final class CancelledRetained extends Rule.PerScheduler {
    private static final long NOTABLE = 1_000;
    private static final long MANY = 10_000;
    private static final long TOO_MANY = 100_000;
    private static final long LONG_DELAY_NANOS = 30 * SECOND;

    public CancelledRetained() {
        super("cancelled-retained", EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.engines().stream().flatMap(this::check);
    }

    /** Takes the scheduler's time on one engine, since a swap can cure it. */
    private Stream<Finding> check(SchedulerSummary scheduler) {
        QueueDepth queue = scheduler.figures().queue();
        long held = queue.peakCancelled();
        if (held < NOTABLE || (held < MANY && 2 * held < queue.depthAtPeakCancelled())) {
            return Stream.empty();
        }
        Optional<TaskSummary> culprit = scheduler.tasks().stream()
                .filter(task -> task.retained() > 0)
                .max(Comparator.comparingDouble(
                        task -> task.retained() * (task.delay().p50Nanos() + 1.0)));
        Optional<Long> delayNanos = culprit.filter(task -> task.delay().count() > 0)
                .map(task -> task.delay().p50Nanos());
        // Tasks whose adds are older than the recording have been waiting for a while.
        boolean lingering = delayNanos.orElse(LONG_DELAY_NANOS) >= LONG_DELAY_NANOS;
        String message = "%s held %s cancelled tasks, %s of its queue."
                        .formatted(
                                Phrases.scheduler(scheduler), Units.count(held), Units.percent((double) held, (double)
                                        queue.depthAtPeakCancelled()))
                + culprit.map(task -> " Most are " + Phrases.task(scheduler, task.name())
                                + delayNanos
                                        .map(nanos -> ", with a delay of " + Units.duration(nanos))
                                        .orElse("")
                                + ".")
                        .orElse(" No cancel of theirs is in the recording.")
                + reason(scheduler)
                + Phrases.untilSwap(scheduler);
        return Stream.of(
                new Finding(
                        name(),
                        scheduler.current() && held >= (lingering ? MANY : TOO_MANY) ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        held,
                        "Cancelled tasks pile up in " + Names.quoted(scheduler.name()) + ".",
                        message,
                        scheduler.swappable()
                                ? "The agent option cancel=remove drops them at once, with no code change. "
                                        + Phrases.swap("cancel=remove") + " In code, " + remedy(scheduler)
                                : "The library drops them when its thread next gets to them. Keep that thread free, or cancel fewer: move a deadline field instead."));
    }

    private static String reason(SchedulerSummary scheduler) {
        if (!scheduler.swappable()) {
            return "";
        }
        if (KindTraits.has(scheduler, Trait.LIKE_TIMER)) {
            return " A Timer keeps a cancelled task, and all that it refers to, until it is next in line.";
        }
        return scheduler.setup().removeOnCancel()
                ? " The pool has removeOnCancel on, but a wrapper from decorateTask defeats it."
                : " The pool has removeOnCancel off, so each stays until its deadline.";
    }

    private static String remedy(SchedulerSummary scheduler) {
        if (KindTraits.has(scheduler, Trait.LIKE_TIMER)) {
            return "call Timer.purge() now and then.";
        }
        return scheduler.setup().removeOnCancel()
                ? "call purge() now and then; removing each wrapper would search the whole queue."
                : "call setRemoveOnCancelPolicy(true).";
    }
}
