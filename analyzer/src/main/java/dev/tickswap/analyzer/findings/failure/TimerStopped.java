package dev.tickswap.analyzer.findings.failure;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.EvidenceLog;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.lateness.StuckTask;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.EvidenceEvent.TimerStopped.Why;
import java.util.List;
import java.util.stream.Stream;

/** A repeating timer is still scheduled, and its task no longer runs. */
public final class TimerStopped extends Rule.PerScheduler {
    private static final int LEAST_SKIPS = 3;

    /** A job that is known to take long is given this many times as long. */
    private static final int TIMES_THE_USUAL = 3;

    public TimerStopped() {
        super("timer-stopped", EventGroup.STOPS);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return EvidenceLog.of(scheduler, EvidenceEvent.TimerStopped.class).flatMap(series -> {
            EvidenceEvent.TimerStopped last = series.last();
            long usualNanos = series.peak().over() ? series.peak().stoppedNanos() : 0;
            if (last.reason() == Why.RUNNING && !isStuck(scheduler, last.task())) {
                return Stream.empty();
            }
            if (!last.over() && last.stoppedNanos() >= Math.max(leastNanos(last), TIMES_THE_USUAL * usualNanos)) {
                return Stream.of(finding(scheduler, last, Severity.CRITICAL));
            }
            // Skips that end are what the wrapper is for.
            EvidenceEvent.TimerStopped worst = usualNanos > last.stoppedNanos() ? series.peak() : last;
            return worst.reason() == Why.ERROR ? Stream.of(finding(scheduler, worst, Severity.INFO)) : Stream.empty();
        });
    }

    private static boolean isStuck(SchedulerSummary scheduler, String task) {
        return scheduler.incidents().longRuns().stream()
                .anyMatch(run -> !run.returned() && run.task().equals(task));
    }

    /** An error lasts until someone resets it. The others also show while a run or a listener is merely slow. */
    private static long leastNanos(EvidenceEvent.TimerStopped stop) {
        return switch (stop.reason()) {
            case ERROR -> 0;
            case SKIPPED, RUNNING -> Math.max(Incidents.LONG_RUN_NANOS * 2 / 3, (LEAST_SKIPS - 1) * stop.periodNanos());
            default -> Incidents.LONG_RUN_NANOS * 2 / 3;
        };
    }

    private Finding finding(SchedulerSummary scheduler, EvidenceEvent.TimerStopped stop, Severity severity) {
        String brief = Names.brief(stop.task());
        String cause = stop.rootCause();
        String why = switch (stop.reason()) {
            case ERROR ->
                "Quartz put its trigger in the state ERROR"
                        + (cause == null ? "" : ", because making the job threw " + cause);
            case RUNNING -> "the job is not concurrent, so its trigger is BLOCKED behind a run that has not ended";
            case BLOCKED -> "its trigger is BLOCKED, though no run of the job is in progress";
            default -> "a wrapper skips every run, because an earlier one has not ended or has not released its guard";
        };
        String advice = switch (stop.reason()) {
            case ERROR ->
                "Call Scheduler.resetTriggerFromErrorState, and keep work that can fail out of the job's constructor and its JobFactory. Quartz's log has the exception.";
            case RUNNING -> "The job is not concurrent, so its trigger stays BLOCKED until that run ends.";
            case BLOCKED ->
                "Quartz leaves a non-concurrent job blocked when a listener throws. Catch exceptions in every JobListener and TriggerListener, and schedule the job again.";
            default ->
                "Look for a run of %s in a thread dump (jcmd PID Thread.print), and give what it waits for a timeout. If there is none, release the guard in a finally block."
                        .formatted(brief);
        };
        return new Finding(
                        name(),
                        severity,
                        scheduler.name(),
                        Phrases.subject(scheduler, stop.task()),
                        stop.stoppedNanos(),
                        "%s on %s %s."
                                .formatted(
                                        brief,
                                        Names.quoted(scheduler.name()),
                                        stop.over() ? "stopped for a while" : "has stopped running"),
                        "%s on %s%s did not run for at least %s%s: %s."
                                .formatted(
                                        Phrases.task(scheduler, stop.task()),
                                        Phrases.scheduler(scheduler),
                                        stop.periodNanos() == 0
                                                ? ""
                                                : ", which is due every " + Units.duration(stop.periodNanos()) + ",",
                                        Units.duration(stop.stoppedNanos()),
                                        stop.over() ? "" : ", and never ran again",
                                        why),
                        advice)
                .seen(new Span(stop.timeNanos() - stop.stoppedNanos(), stop.timeNanos()))
                .about(List.of(stop.task()))
                .followingFrom(List.of(Phrases.key(StuckTask.NAME, scheduler, stop.task())));
    }
}
