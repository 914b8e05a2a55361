package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.measure.Trend;
import dev.tickswap.analyzer.analysis.queue.QueueTrends;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.lateness.QueueStalled;
import dev.tickswap.analyzer.findings.lateness.StuckTask;
import dev.tickswap.analyzer.findings.lateness.WorkerOverloaded;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Live tasks pile up in a queue. Any queue grows until its first timers come due, so what counts is where it is headed:
 * the rate of growth times the tasks' delay.
 */
public final class QueueGrowing extends Rule.PerScheduler {
    private static final long NOTABLE_GROWTH = 1_000;
    private static final long MUCH_GROWTH = 10_000;

    private static final long NOTABLE_OUTLOOK = 100_000;
    private static final long SERIOUS_OUTLOOK = 500_000;
    private static final long LONG_DELAY_NANOS = 60 * SECOND;
    /** With a short delay, it takes a much greater flood. */
    private static final long FLOOD_OUTLOOK = 2_000_000;

    /** The task that the queue gained most of, and how long such a task waits. */
    private record Culprit(String task, long delayNanos) {}

    public QueueGrowing() {
        super("queue-growing", EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return QueueTrends.rises(scheduler)
                .filter(queue -> queue.getValue().growth() >= NOTABLE_GROWTH)
                .max(Comparator.comparingLong(queue -> queue.getValue().growth()))
                .flatMap(queue -> check(scheduler, queue.getKey(), queue.getValue()))
                .stream();
    }

    private Optional<Finding> check(SchedulerSummary scheduler, long schedulerId, Trend.Rise rise) {
        Optional<Culprit> culprit = byCensus(scheduler, schedulerId).or(() -> byEvents(scheduler));
        long delayNanos = culprit.map(Culprit::delayNanos).orElse(0L);
        if (delayNanos <= rise.spanNanos()) {
            return backlog(scheduler, rise, culprit);
        }
        double outlook = rise.perSecond() * delayNanos / SECOND;
        boolean flood = outlook >= FLOOD_OUTLOOK && rise.growth() >= MUCH_GROWTH;
        if (!flood && (outlook < NOTABLE_OUTLOOK || delayNanos < LONG_DELAY_NANOS)) {
            return Optional.empty();
        }
        String task = culprit.orElseThrow().task();
        return Optional.of(new Finding(
                        name(),
                        outlook >= SERIOUS_OUTLOOK ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        rise.growth(),
                        "%s piles up in %s.".formatted(Names.brief(task), Names.quoted(scheduler.name())),
                        "%s Most are %s, which waits up to %s and is not being cancelled."
                                .formatted(
                                        growth(scheduler, rise),
                                        Phrases.task(scheduler, task),
                                        Units.duration(delayNanos)),
                        "Cancel %s on every path that ends its work, failures included, or give it a shorter delay. Each one holds all that it refers to."
                                .formatted(Names.brief(task)))
                .about(List.of(task))
                .followingFrom(List.of(new Finding.Key(PeriodicDuplicates.NAME, task))));
    }

    /** The tasks should have run by now. If they did run on time, the load has risen, which is no fault. */
    private Optional<Finding> backlog(SchedulerSummary scheduler, Trend.Rise rise, Optional<Culprit> culprit) {
        boolean behind = scheduler.figures().skew().maxNanos() >= SECOND
                || !EvidenceLog.latest(scheduler, EvidenceEvent.QueueStalled.class)
                        .isEmpty()
                || !scheduler.incidents().longRuns().isEmpty();
        if (!behind) {
            return Optional.empty();
        }
        List<Finding.Key> causes = new ArrayList<>();
        culprit.ifPresent(most -> causes.add(Phrases.key(RearmStorm.NAME, scheduler, most.task())));
        scheduler.incidents().longRuns().forEach(run -> causes.add(Phrases.key(StuckTask.NAME, scheduler, run.task())));
        causes.add(Phrases.key(QueueStalled.NAME, scheduler, ""));
        causes.add(Phrases.key(WorkerOverloaded.NAME, scheduler, ""));
        scheduler.figures().worstFires().stream()
                .limit(1)
                .forEach(fire -> causes.addAll(Phrases.causesOf(scheduler, fire)));
        return Optional.of(new Finding(
                        name(),
                        rise.growth() >= MUCH_GROWTH ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, ""),
                        rise.growth(),
                        "A backlog builds up in %s.".formatted(Names.quoted(scheduler.name())),
                        growth(scheduler, rise) + " They come due faster than they are run."
                                + culprit.map(most -> " Most are " + Phrases.task(scheduler, most.task()) + ".")
                                        .orElse(""),
                        "Schedule fewer, or have the tasks hand their work to another executor.")
                .followingFrom(causes));
    }

    private static String growth(SchedulerSummary scheduler, Trend.Rise rise) {
        return "The live tasks in %s grew steadily from %s to %s in %s."
                .formatted(
                        Phrases.scheduler(scheduler),
                        Units.count(rise.from()),
                        Units.count(rise.to()),
                        Units.duration(rise.spanNanos()));
    }

    private static Optional<Culprit> byCensus(SchedulerSummary scheduler, long schedulerId) {
        return EvidenceLog.of(scheduler, EvidenceEvent.PendingTasks.class)
                .filter(series -> series.last().schedulerId() == schedulerId)
                .max(Comparator.comparingLong((EvidenceLog.Series<EvidenceEvent.PendingTasks> series) ->
                                series.last().count() - series.first().count())
                        .thenComparingLong(series -> series.last().count()))
                .map(series -> new Culprit(series.last().task(), series.last().dueInNanos()));
    }

    private static Optional<Culprit> byEvents(SchedulerSummary scheduler) {
        return scheduler.tasks().stream()
                .filter(task -> task.added() > 0)
                .max(Comparator.comparingLong(task -> task.added() - task.fired() - task.cancelled()))
                .map(task -> new Culprit(task.name(), task.delay().p50Nanos()));
    }
}
