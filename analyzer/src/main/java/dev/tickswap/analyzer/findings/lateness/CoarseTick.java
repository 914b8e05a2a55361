package dev.tickswap.analyzer.findings.lateness;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Occasions;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.List;
import java.util.stream.Stream;

/** A scheduler runs timers only at its ticks, and those are too far apart for the delays that a task asks for. */
public final class CoarseTick extends Rule.PerScheduler {
    public static final String NAME = "coarse-tick";

    /** Of the mean wait for a tick. */
    private static final long NOTABLE_NANOS = 4 * MILLISECOND;

    private static final int FIRES_OF_A_HABIT = 5;

    public CoarseTick() {
        super(NAME, EventGroup.FIRES);
    }

    @Override
    public Stream<Finding> check(SchedulerSummary scheduler, Analysis jvm) {
        return scheduler.engines().stream()
                .flatMap(onEngine -> onEngine.tasks().stream()
                        .filter(task -> isTooCoarse(onEngine.setup().tickNanos(), task))
                        .map(task -> finding(onEngine, task)));
    }

    /** A task that schedules itself just after a tick waits for nearly all of the next, even if its delay is as long. */
    private static boolean isTooCoarse(long tickNanos, TaskSummary task) {
        long delayNanos = task.delay().p50Nanos();
        return delayNanos > 0
                && meanWaitNanos(task) >= NOTABLE_NANOS
                && (delayNanos < tickNanos - tickNanos / 20 || meanWaitNanos(task) >= delayNanos - delayNanos / 4);
    }

    private static long meanWaitNanos(TaskSummary task) {
        return task.causes().tickNanos() / Math.max(1, task.fired());
    }

    private static Finding finding(SchedulerSummary scheduler, TaskSummary task) {
        long delayNanos = task.delay().p50Nanos();
        String tick = Units.duration(scheduler.setup().tickNanos());
        String brief = Names.brief(task.name());
        return new Finding(
                        NAME,
                        scheduler.current() && task.fired() >= FIRES_OF_A_HABIT ? Severity.WARNING : Severity.INFO,
                        scheduler.name(),
                        Phrases.subject(scheduler, task.name()),
                        meanWaitNanos(task),
                        "The %s tick of %s is too coarse for %s."
                                .formatted(tick, Names.quoted(scheduler.name()), brief),
                        "%s asks for a delay of %s, but %s runs timers only at its tick, every %s. Its %s came after %s on average.%s%s"
                                .formatted(
                                        Phrases.task(scheduler, task.name()),
                                        Units.duration(delayNanos),
                                        Phrases.scheduler(scheduler),
                                        tick,
                                        Units.count(task.fired(), "run"),
                                        Units.duration(delayNanos + task.skew().totalNanos() / task.fired()),
                                        Phrases.untilSwap(scheduler),
                                        Phrases.sampled(scheduler)),
                        scheduler.swappable()
                                ? "The agent option wake=exact does not wait for a tick. " + Phrases.swap("wake=exact")
                                : "Construct the %s with a finer tickDuration, such as %d ms, or give %s a delay of several ticks."
                                        .formatted(
                                                KindTraits.of(scheduler).noun(),
                                                Math.max(1, delayNanos / 10 / MILLISECOND),
                                                brief))
                .seen(Occasions.of(task, Cause.TICK, 0))
                .about(List.of(task.name()));
    }
}
