package dev.tickswap.analyzer.findings.host;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The wall clock steps under a Timer. All Timers share that clock, so there is one finding. */
public final class ClockStep extends Rule {
    public static final String NAME = "clock-step";

    private static final long SERIOUS_NANOS = 500 * MILLISECOND;

    public ClockStep() {
        super(NAME, EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(Analysis jvm) {
        List<SchedulerSummary> timers = jvm.schedulers().stream()
                .filter(scheduler -> scheduler.incidents().clockSteps().count() > 0)
                .toList();
        if (timers.isEmpty()) {
            return Stream.empty();
        }
        SchedulerSummary worst = Collections.max(
                timers,
                Comparator.comparing(ClockStep::followsWallClock).thenComparingLong(timer -> Math.abs(step(timer))));
        long stepNanos = Math.abs(step(worst));
        String jump = Units.duration(stepNanos) + (step(worst) > 0 ? " ahead" : " back");
        long others = timers.stream().mapToLong(SchedulerSummary::instances).sum() - worst.instances();
        long steps = worst.incidents().clockSteps().count();
        return Stream.of(new Finding(
                        name(),
                        followsWallClock(worst) && stepNanos >= SERIOUS_NANOS ? Severity.WARNING : Severity.INFO,
                        worst.name(),
                        "",
                        stepNanos,
                        "The wall clock jumped %s under the Timer %s.".formatted(jump, Names.quoted(worst.name())),
                        "The wall clock jumped %s%s under the Timer %s%s. %s"
                                .formatted(
                                        jump,
                                        steps > worst.instances()
                                                ? ", the largest of " + Units.count(steps) + " steps,"
                                                : "",
                                        Phrases.scheduler(worst),
                                        others > 0 ? " and " + Units.count(others, "other") : "",
                                        effect(worst)),
                        followsWallClock(worst)
                                ? "The agent option timer-clock=monotonic makes a Timer's delays and periods ignore such steps. "
                                        + Phrases.swap("timer-clock=monotonic")
                                        + " In code, use a ScheduledThreadPoolExecutor."
                                : "Nothing needs doing, unless tasks are scheduled for a Date.")
                .seen(Occasions.of(jvm, Occasions.Sort.CLOCK_STEP, 0)));
    }

    private static String effect(SchedulerSummary timer) {
        if (!followsWallClock(timer)) {
            return "Under timer-clock=monotonic, only tasks scheduled for a Date moved with it.";
        }
        return step(timer) > 0
                ? "Its pending tasks came due that much too soon, and count as late by the wall clock."
                : "Its pending tasks had to wait that much longer, which their skew does not show.";
    }

    private static long step(SchedulerSummary timer) {
        return timer.incidents().clockSteps().largestNanos();
    }

    private static boolean followsWallClock(SchedulerSummary timer) {
        return !timer.setup().timerClock().equals("monotonic");
    }
}
