package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Quartz finds a trigger too far overdue, and moves or skips its run. No fire's skew shows that. */
public final class Misfire extends Rule.PerScheduler {
    public Misfire() {
        super("misfire", EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.of(scheduler, EvidenceEvent.Misfire.class).map(series -> finding(scheduler, series));
    }

    private Finding finding(SchedulerSummary scheduler, EvidenceLog.Series<EvidenceEvent.Misfire> series) {
        String task = series.last().task();
        Optional<TaskSummary> longest = scheduler.tasks().stream()
                .filter(job -> job.run().maxNanos() >= series.peak().lateNanos() / 2)
                .max(Comparator.comparingLong(job -> job.run().maxNanos()));
        String message = "A trigger of %s on %s misfired %s, up to %s overdue, so Quartz moved or skipped its run.%s"
                .formatted(
                        Phrases.task(scheduler, task),
                        Phrases.scheduler(scheduler),
                        series.count() == 1 ? "once" : Units.count(series.count(), "time"),
                        Units.duration(series.peak().lateNanos()),
                        longest.map(job -> " The longest run there was one of %s, at %s."
                                        .formatted(
                                                job.name(),
                                                Units.duration(job.run().maxNanos())))
                                .orElse(""));
        return new Finding(
                        name(),
                        Severity.WARNING,
                        scheduler.name(),
                        Phrases.subject(scheduler, task),
                        series.count(),
                        "Quartz missed runs of %s on %s.".formatted(Names.brief(task), Names.quoted(scheduler.name())),
                        message,
                        "Shorten the jobs that hold the threads, or raise org.quartz.threadPool.threadCount. The trigger's misfire instruction says what becomes of a missed run.")
                .seen(series.span())
                .about(List.of(task));
    }
}
