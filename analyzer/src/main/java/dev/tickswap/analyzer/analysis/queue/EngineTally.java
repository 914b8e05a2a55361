package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.Observed;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Tally;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.analyzer.analysis.scheduler.MemoryLimits;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.CauseTally;
import dev.tickswap.analyzer.analysis.skew.ExplainedFire;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.analysis.task.PeriodTally;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.analysis.task.TaskTally;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the timers of a group of schedulers while they were on one engine. */
public final class EngineTally {
    /** Each doubling of skew is cut into 2 to this power of bands. */
    private static final int BAND_BITS = 2;

    private final MemoryLimits limits;
    private final Setup setup;
    private final Function<String, Observed> taskObservers;
    private final Map<String, TaskTally> tasks = new HashMap<>();
    private final @Nullable CauseTally[] bands = new CauseTally[Long.SIZE << BAND_BITS];
    private final PriorityQueue<ExplainedFire> worst =
            new PriorityQueue<>(Comparator.comparingLong(ExplainedFire::skewNanos));
    private final CascadeTally cascades;
    private final Tally scheduleCost;
    private final Tally cancelCost;
    private int greatestWeight;

    /** Some periodic runs were left out, so the time between two that were recorded is not their period. */
    private boolean runsAreMissing;

    public EngineTally(Setup setup, MemoryLimits limits, Function<String, Observed> taskObservers) {
        this.setup = setup;
        this.limits = limits;
        this.taskObservers = taskObservers;
        this.cascades = new CascadeTally(limits.histograms);
        this.scheduleCost = new Tally(limits.histograms);
        this.cancelCost = new Tally(limits.histograms);
    }

    /** The most timers that a recorded one could stand for. */
    public int sample() {
        return greatestWeight > 0 ? greatestWeight : setup.sample();
    }

    /** Notes how thin the sample was, which its events do not tell if it has none. */
    public void see(Event.Stats stats) {
        greatestWeight = Math.max(greatestWeight, stats.greatestWeight());
        runsAreMissing |= stats.peakRunWeight() > 0;
    }

    /** As {@link Event.OfTimer#standsFor}, whose call on three kinds of event the JIT compiler cannot inline. */
    public int weigh(int recordedWeight) {
        int weight = recordedWeight > 0 ? recordedWeight : setup.sample();
        greatestWeight = Math.max(greatestWeight, weight);
        return weight;
    }

    public TaskTally task(String task) {
        TaskTally known = tasks.get(task);
        return known != null
                ? known
                : tasks.computeIfAbsent(
                        limits.admit(task), name -> new TaskTally(name, limits.histograms, taskObservers.apply(name)));
    }

    /** See {@link PeriodTally#record} for {@code stretch}. */
    public void fire(ExplainedFire fire, int stretch) {
        int weight = weigh(fire.event().weight());
        task(fire.event().task()).fire(fire, weight, runsAreMissing ? PeriodTally.BROKEN : stretch);
        if (!fire.event().outsideSample()) {
            int index = bandOf(fire.skewNanos());
            CauseTally band = bands[index];
            if (band == null) {
                band = new CauseTally();
                bands[index] = band;
            }
            band.record(fire.causes(), weight);
        }
        if (worst.size() < Figures.WORST_FIRES) {
            worst.add(fire);
        } else if (fire.skewNanos() > worst.element().skewNanos()) {
            worst.remove();
            worst.add(fire);
        }
    }

    public void cascade(Event.Cascade batch) {
        cascades.record(batch);
    }

    public void call(Event.CallCost call) {
        (call.call() == Event.Call.CANCEL ? cancelCost : scheduleCost).record(call.costNanos(), call.weight());
    }

    public List<TaskSummary> tasks(Labels labels, String scheduler) {
        return SchedulerSummary.latestFirst(Sums.each(tasks.values(), task -> task.summary(labels, scheduler)));
    }

    /** With {@code someTasks} it was given only some of the schedulers' tasks, and the figures are of those. */
    public Figures figures(
            EngineTotals used, List<TaskSummary> summaries, boolean someTasks, Labels labels, String scheduler) {
        Totals ofTasks = new Totals(
                Sums.sum(summaries, TaskSummary::added),
                Sums.sum(summaries, TaskSummary::fired),
                Sums.sum(summaries, TaskSummary::cancelled),
                Sums.sum(summaries, TaskSummary::failed),
                0,
                0,
                0,
                0,
                0,
                0);
        return new Figures(
                someTasks ? withoutTimers(used.totals()).plus(ofTasks) : used.totals(),
                someTasks ? withoutTimers(used.baseline()) : used.baseline(),
                used.totals().added() - used.baseline().added() + used.rearmed(),
                Distribution.merge(Sums.each(summaries, TaskSummary::skew))
                        .withMaxAtLeast(sample() > 1 && !someTasks ? used.maxSkewNanos() : 0),
                Distribution.merge(Sums.each(summaries, TaskSummary::run)),
                bands(),
                SkewBand.merge(Sums.each(
                        summaries,
                        task -> new SkewBand(
                                0,
                                task.outsideSample().fires(),
                                task.outsideSample().causes()))),
                cascades.cascades(),
                used.queue(),
                new CallCosts(scheduleCost.distribution(), cancelCost.distribution()),
                Sums.top(
                        Sums.each(worst, fire -> fire.describe(labels, scheduler)),
                        LateFire::skewNanos,
                        Figures.WORST_FIRES),
                sample());
    }

    /** The totals that the events do not tell apart by task. */
    private static Totals withoutTimers(Totals totals) {
        return new Totals(
                0,
                0,
                0,
                0,
                totals.rejected(),
                totals.cascades(),
                totals.moved(),
                totals.wakeups(),
                totals.lockWaits(),
                totals.lockWaitNanos());
    }

    private List<SkewBand> bands() {
        List<SkewBand> filled = new ArrayList<>();
        for (int index = 0; index < bands.length; index++) {
            CauseTally band = bands[index];
            if (band != null) {
                filled.add(new SkewBand(startOfBand(index), band.fires(), band.causes()));
            }
        }
        return List.copyOf(filled);
    }

    /** A band is a skew's highest bit and the few after it. */
    private static int bandOf(long skewNanos) {
        int dropped = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(skewNanos) - 1 - BAND_BITS);
        return skewNanos <= 0 ? 0 : (dropped << BAND_BITS) + (int) (skewNanos >>> dropped);
    }

    private static long startOfBand(int index) {
        int dropped = Math.max(0, (index >> BAND_BITS) - 1);
        return (long) (index - (dropped << BAND_BITS)) << dropped;
    }
}
