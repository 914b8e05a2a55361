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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A periodic task of a pool throws, and the pool never runs it again. */
public final class PeriodicTaskDied extends Rule.PerScheduler {
    /** The names of a framework's intervals. */
    private static final Pattern IN_PIPELINE = Pattern.compile("(\\(via \\w*|\\$)Interval");

    private static final Pattern OVERFLOW = Pattern.compile("(?i)OverflowException|Backpressure");

    public PeriodicTaskDied() {
        super("periodic-task-died", EventGroup.FAILURES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.incidents().deaths().stream()
                .filter(death -> !death.timerDied())
                .map(death -> finding(scheduler, death));
    }

    private Finding finding(SchedulerSummary scheduler, Incidents.Death death) {
        // This is how shutdownNow ends a run that is waiting for something.
        boolean shutDown =
                death.rootCause().equals(InterruptedException.class.getName()) && scheduler.inState(State.RUNNING) == 0;
        shutDown |= Phrases.atShutdown(scheduler, death);
        return new Finding(
                        name(),
                        shutDown ? Severity.INFO : Severity.CRITICAL,
                        scheduler.name(),
                        Phrases.subject(scheduler, death.task() + " " + death.rootCause()),
                        death.count(),
                        "The periodic task %s on %s died of %s."
                                .formatted(
                                        Names.brief(death.task()),
                                        Names.quoted(scheduler.name()),
                                        Names.brief(death.rootCause())),
                        "The periodic task %s on %s %s, and never ran again.%s"
                                .formatted(
                                        Phrases.task(scheduler, death.task()),
                                        Phrases.scheduler(scheduler),
                                        Phrases.threw(death),
                                        death.count() > 1
                                                ? " " + Units.count(death.count()) + " like it ended so."
                                                : ""),
                        advice(death))
                .seen(death.span())
                .about(List.of(death.task()));
    }

    private static String advice(Incidents.Death death) {
        if (!IN_PIPELINE.matcher(death.task()).find()) {
            return "Catch and log exceptions inside the task. The pool logs nothing: it keeps the exception in the task's Future.";
        }
        return OVERFLOW.matcher(death.exception()).find()
                ? "The interval ticks faster than its consumer works, and an overflow ends it. Add onBackpressureDrop() right after the interval."
                : "An error that reaches the subscriber ends the interval for good. Handle it inside the step that fails, as with onErrorResume in a flatMap, or add retry().";
    }
}
