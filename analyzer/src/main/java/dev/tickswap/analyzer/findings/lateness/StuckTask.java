package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.Incidents;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.findings.Stacks;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.stream.Stream;

/** A run goes on and on. It has no fire event until it ends, so this reads the scheduler's statistics. */
public final class StuckTask extends Rule.PerScheduler {
    public static final String NAME = "stuck-task";

    public StuckTask() {
        super(NAME, EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.incidents().longRuns().stream().map(run -> finding(scheduler, run));
    }

    private Finding finding(SchedulerSummary scheduler, Incidents.LongRun run) {
        String message = "%s %s %s on thread %s of %s."
                .formatted(
                        Phrases.task(scheduler, run.task()),
                        run.returned() ? "returned only after more than" : "was last seen still running, after",
                        Units.duration(run.forNanos()),
                        Names.quoted(run.thread()),
                        Phrases.scheduler(scheduler));
        message += Stacks.sentence(scheduler, run.task());
        String culprit = Stacks.culprit(scheduler, run.task());
        List<String> stack = Stacks.frames(scheduler, run.task());
        if (run.starved() > 0) {
            message += " No other task was starting by then, with " + Units.count(run.starved()) + " queued.";
        }
        return new Finding(
                        name(),
                        run.returned() ? Severity.INFO : run.starved() > 0 ? Severity.CRITICAL : Severity.WARNING,
                        scheduler.name(),
                        Phrases.subject(scheduler, run.task()),
                        run.forNanos(),
                        (run.returned() ? "%s made a long run on %s." : "%s is stuck on %s.")
                                .formatted(Names.brief(culprit), Names.quoted(scheduler.name())),
                        message,
                        run.returned() && run.starved() == 0
                                ? "Nothing needs doing if it is meant to take that long."
                                : (stack.isEmpty()
                                                ? "Look up that thread in a thread dump (jcmd PID Thread.print), and give what it waits for a timeout."
                                                : "Give what %s waits for a timeout; if that is a lock, a thread dump (jcmd PID Thread.print) shows who holds it."
                                                        .formatted(Names.brief(culprit)))
                                        + " Work that is meant to take long needs a thread of its own.")
                .seen(run.span())
                .withStack(stack)
                .about(run.starved() > 0 ? List.of() : List.of(run.task(), culprit))
                .followingFrom(run.returned() ? BlockedByTask.causesFor(scheduler, run.task()) : List.of());
    }
}
