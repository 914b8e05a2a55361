package dev.tickswap.analyzer.findings.failure;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.TaskRuns;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A task throws, and the application's own code never hears of it. A failure that it read is its own business. */
public final class TaskFailing extends Rule.PerScheduler {

    public TaskFailing() {
        super("task-failing", EventGroup.EVIDENCE);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.latest(scheduler, EvidenceEvent.FailureTotal.class).stream()
                .filter(total -> !total.fatal() && !total.atShutdown() && total.count() > total.read())
                .collect(Collectors.groupingBy(EvidenceEvent.FailureTotal::task, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(totals -> finding(scheduler, totals, jvm));
    }

    private Finding finding(SchedulerSummary scheduler, List<EvidenceEvent.FailureTotal> totals, Analysis jvm) {
        EvidenceEvent.FailureTotal commonest = Collections.max(totals, Comparator.comparingLong(TaskFailing::unread));
        EvidenceEvent.FailureTotal latest =
                Collections.max(totals, Comparator.comparingLong(EvidenceEvent.FailureTotal::lastNanos));
        String task = commonest.task();
        long count = totals.stream().mapToLong(TaskFailing::unread).sum();
        boolean earlier = latest.lastNanos() < Phrases.startNanos(jvm);
        boolean logged = commonest.handled() || KindTraits.has(scheduler, Trait.LOGS_FAILURES);
        List<String> thrown = totals.stream()
                .sorted(Comparator.comparingLong(total -> -unread(total)))
                .map(total -> total.exception()
                        + (total.rootCause().equals(total.exception()) ? "" : " (caused by " + total.rootCause() + ")"))
                .distinct()
                .toList();
        // The agent counts from when it was attached, and in a wrapper from when it had woven that.
        boolean beganLate = jvm.jvms().get(0).attached()
                || (commonest.handled()
                        && !KindTraits.has(scheduler, Trait.LOGS_FAILURES)
                        && scheduler
                                .task(task)
                                .filter(runs -> runs.fired() == count)
                                .isEmpty());
        String times = (beganLate ? "at least " : "")
                + (count == 1 ? "once" : Units.count(count, "time"))
                + (earlier ? " before the recording began" : "");
        String into = logged ? "into a wrapper that at most logs it" : "into a Future that nobody read";
        String brief = Names.brief(task);
        String headline;
        String message;
        String advice;
        if (commonest.rootCause().equals(RejectedExecutionException.class.getName())) {
            headline = "A hand-off of %s from %s was rejected.".formatted(brief, Names.quoted(scheduler.name()));
            message =
                    "When %s came due on %s, the hand-off of its work to another executor was rejected %s, so that work never ran. The %s went %s."
                            .formatted(
                                    Phrases.task(scheduler, task),
                                    Phrases.scheduler(scheduler),
                                    times,
                                    commonest.rootCause(),
                                    into);
            advice =
                    "That executor was full or shut down. Give it more threads or a longer queue, or a RejectedExecutionHandler that reports or retries the work.";
        } else {
            headline = "%s on %s fails with %s."
                    .formatted(brief, Names.quoted(scheduler.name()), Names.brief(commonest.rootCause()));
            message = "%s on %s threw %s %s, %s.%s"
                    .formatted(
                            Phrases.task(scheduler, task),
                            Phrases.scheduler(scheduler),
                            Phrases.some(thrown, " or "),
                            times,
                            into,
                            neverRanAgain(scheduler, latest) ? " It never ran again." : "");
            advice = logged
                    ? "Look for that exception in the application's log, and handle it in %s.".formatted(brief)
                    : "Catch and log exceptions inside %s, or read its Future. A task that schedules itself again should do so in a finally block."
                            .formatted(brief);
        }
        Severity severity = earlier ? Severity.INFO : Severity.WARNING;
        return new Finding(
                        name(),
                        severity,
                        scheduler.name(),
                        Phrases.subject(scheduler, task),
                        count,
                        headline,
                        message,
                        advice)
                .seen(scheduler
                        .task(task)
                        .map(runs -> Occasions.of(runs, Occasions.Sort.FAILURE, 0))
                        .orElse(Span.NEVER)
                        .with(Span.at(latest.lastNanos())))
                .about(List.of(task));
    }

    private static long unread(EvidenceEvent.FailureTotal total) {
        return total.count() - total.read();
    }

    /** Whether a task that had been running stopped with this failure, for several times its delay. */
    private static boolean neverRanAgain(SchedulerSummary scheduler, EvidenceEvent.FailureTotal failure) {
        return !scheduler.figures().estimated()
                && scheduler
                        .task(failure.task())
                        .filter(task -> task.fired() > failure.count())
                        .filter(task ->
                                failure.sinceLastNanos() / 3 > task.delay().maxNanos())
                        // The failure's time is in whole milliseconds.
                        .filter(task -> TaskRuns.of(task).lastStartNanos() <= failure.lastNanos() + 2 * MILLISECOND)
                        .isPresent();
    }
}
