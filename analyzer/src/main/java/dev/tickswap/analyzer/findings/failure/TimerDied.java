package dev.tickswap.analyzer.findings.failure;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.State;
import java.util.List;
import java.util.stream.Stream;

/** A task's throwable ends the thread of a Timer, and with it all the Timer's tasks. */
public final class TimerDied extends Rule.PerScheduler {
    public TimerDied() {
        super("timer-died", EventGroup.FAILURES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        List<Incidents.Death> deaths = scheduler.incidents().deaths().stream()
                .filter(Incidents.Death::timerDied)
                .toList();
        if (deaths.isEmpty() && scheduler.inState(State.DIED) > 0) {
            return Stream.of(finding(scheduler, "", scheduler.inState(State.DIED), "a task threw", Severity.CRITICAL));
        }
        return deaths.stream()
                .map(death -> finding(
                                scheduler,
                                death.task(),
                                death.count(),
                                Phrases.task(scheduler, death.task()) + " " + Phrases.threw(death),
                                Phrases.atShutdown(scheduler, death) ? Severity.INFO : Severity.CRITICAL)
                        .seen(death.span()));
    }

    private Finding finding(SchedulerSummary scheduler, String task, long timers, String cause, Severity severity) {
        long rejected = scheduler.figures().totals().rejected();
        return new Finding(
                name(),
                severity,
                scheduler.name(),
                Phrases.subject(scheduler, task),
                timers,
                "The Timer " + Names.quoted(scheduler.name()) + " is dead.",
                "The Timer %s died when %s. Its queued tasks were dropped, and %s.%s"
                        .formatted(
                                Phrases.scheduler(scheduler),
                                cause,
                                rejected > 0
                                        ? "it has rejected " + Units.count(rejected, "schedule") + " since"
                                        : "any later schedule is rejected",
                                timers > 1 ? " " + Units.count(timers) + " Timers like it died so." : ""),
                "Catch Throwable inside the task, or move to a ScheduledThreadPoolExecutor, which outlives a failed task.");
    }
}
