package dev.tickswap.analyzer.findings.waste;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.queue.ActiveTime;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.EventGroup;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.KindTraits;
import dev.tickswap.analyzer.findings.KindTraits.Trait;
import dev.tickswap.analyzer.findings.Phrases;
import dev.tickswap.analyzer.findings.Rule;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Totals;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Schedulers wake far more often than they have anything to do. There is one finding for each site that makes them. A
 * wheel that ticks is meant to wake, so it takes more of that.
 */
public final class IdleWakeups extends Rule {
    // Wake-ups a second.
    private static final long SERIOUS_RATE = 40;
    private static final long NOTABLE_TICK_RATE = 500;
    private static final long SERIOUS_TICK_RATE = 2_500;

    /** Each add, fire, cancel or cascade can wake a worker or two. */
    private static final int WAKEUPS_PER_OPERATION = 10;

    public IdleWakeups() {
        super("idle-wakeups", EventGroup.STATISTICS);
    }

    @Override
    public Stream<Finding> check(Analysis jvm) {
        return jvm.schedulers().stream()
                .filter(one -> one.swappable() || KindTraits.has(one, Trait.TICKS))
                .collect(Collectors.groupingBy(
                        one -> one.kind() + " " + one.createdAt(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(site -> check(site, jvm));
    }

    private Stream<Finding> check(List<SchedulerSummary> site, Analysis jvm) {
        SchedulerSummary first =
                Sums.top(site, one -> one.figures().inRecording().wakeups(), 1).get(0);
        Totals totals = site.stream().map(one -> one.figures().inRecording()).reduce(Totals.ZERO, Totals::plus);
        ActiveTime life = site.stream()
                .map(SchedulerSummary::tenure)
                .reduce(ActiveTime::beside)
                .orElseThrow();
        long rate =
                Math.round(totals.wakeups() * 1e9 / Math.max(SECOND, life.untilOffsetNanos() - life.fromOffsetNanos()));
        long instances = Sums.sum(site, SchedulerSummary::instances);
        boolean ticks = KindTraits.has(first, Trait.TICKS);
        boolean notable = ticks ? rate >= NOTABLE_TICK_RATE : rate >= SERIOUS_RATE;
        if (!notable || totals.wakeups() < WAKEUPS_PER_OPERATION * (totals.operations() + totals.cascades())) {
            return Stream.empty();
        }
        String noun = KindTraits.of(first).noun();
        String who = instances == 1
                ? Phrases.scheduler(first)
                : Units.count(instances, noun)
                        + (first.createdAt().equals(Event.UNKNOWN)
                                ? " like " + Names.quoted(first.name())
                                : " created" + Phrases.at(first.createdAt()));
        return Stream.of(
                new Finding(
                        name(),
                        !ticks || rate >= SERIOUS_TICK_RATE ? Severity.WARNING : Severity.INFO,
                        first.name(),
                        first.kind() + " " + first.createdAt(),
                        rate,
                        "%s woke %s times a second with next to nothing to do.".formatted(who, Units.count(rate)),
                        "%s made %s wake-ups a second%s: %s in all, for %s. The whole process used %s of a core."
                                .formatted(
                                        who,
                                        Units.count(rate),
                                        ticks
                                                ? ", ticking every "
                                                        + Units.duration(
                                                                first.setup().tickNanos())
                                                : "",
                                        Units.count(totals.wakeups()),
                                        Units.count(totals.fired(), "fire"),
                                        Units.percent((double) jvm.cpuNanos(), (double) jvm.durationNanos())),
                        ticks
                                ? "A %s wakes at every tick, even when empty. %s a coarser tick."
                                        .formatted(noun, instances > 1 ? "Share one, with" : "Give it")
                                : "Give the pool a core size of 1 or more. At 0, or under allowCoreThreadTimeOut, its thread wakes after each keep-alive time (10 ms by default) while a task is queued."));
    }
}
