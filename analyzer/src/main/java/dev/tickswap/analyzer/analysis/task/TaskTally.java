package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.analyzer.analysis.Observed;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Tally;
import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.analyzer.analysis.skew.CauseTally;
import dev.tickswap.analyzer.analysis.skew.ExplainedFire;
import dev.tickswap.core.event.Event;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects one task's events for a {@link TaskSummary}. */
public final class TaskTally {
    private static final int MAX_BLOCKERS = 32;
    /** Once that many blockers are known, a new one displaces the least only with a hold worth reporting. */
    private static final long NOTABLE_HOLD_NANOS = 1_000_000;

    private final String name;
    private final Observed observed;
    private final Tally delay;
    private final Tally skew;
    private final CauseTally causes = new CauseTally();
    private final Map<String, Holds> blockers = new HashMap<>();
    private @Nullable PeriodTally period;
    private long added;
    private long cancelled;
    private long retained;
    private long failed;

    // Few runs have a pause or a stall in them. Only those are recorded twice, with it and without.
    private final Tally unstoppedRun;
    private final Tally stoppedRun;
    private final Tally stoppedOwnRun;

    // Fires outside the sample.
    private final Tally outsideOwnRun;
    private final CauseTally outsideCauses = new CauseTally();
    private long outsideMaxSkewNanos;
    private long outsideMaxRunNanos;

    /** Fixed-rate fires that started when the next was already due. */
    private long overdueRuns;

    private long mostRunsOwed;
    private @Nullable ExplainedFire mostOverdue;

    /** What the sample says of one blocker, and what was seen of it. Under sampling the second is a lower limit. */
    private static final class Holds {
        long estimatedFires;
        long estimatedNanos;
        long seenFires;
        long seenNanos;
        long maxNanos;

        TaskSummary.Blocker blocker(String task) {
            return new TaskSummary.Blocker(
                    task, Math.max(estimatedFires, seenFires), Math.max(estimatedNanos, seenNanos), maxNanos);
        }
    }

    public TaskTally(String name, Tally.Budget budget, Observed observed) {
        this.name = name;
        this.observed = observed;
        this.delay = new Tally(budget);
        this.skew = new Tally(budget);
        this.unstoppedRun = new Tally(budget);
        this.stoppedRun = new Tally(budget);
        this.stoppedOwnRun = new Tally(budget);
        this.outsideOwnRun = new Tally(budget);
    }

    /** Takes any event of the task but an add, a fire or a cancel. */
    public void record(Event.OfTask event) {
        observed.see(event);
        failed += event instanceof Event.Failure failure ? failure.weight() : 0;
    }

    public void addOrCancel(Event.OfTimer event, int sample) {
        observed.seeAddOrCancel(event);
        if (event instanceof Event.Add add) {
            added += sample;
            delay.record(add.delayNanos(), sample);
        } else if (event instanceof Event.Cancel cancel) {
            cancelled += sample;
            retained += cancel.retained() ? sample : 0;
        }
    }

    /** See {@link PeriodTally#record} for {@code stretch}. */
    public void fire(ExplainedFire fire, int sample, int stretch) {
        Event.Fire event = fire.event();
        observed.see(fire);
        if (event.outsideSample()) {
            outsideOwnRun.record(fire.ownRunNanos(), 1);
            outsideCauses.record(fire.causes(), 1);
            outsideMaxSkewNanos = Math.max(outsideMaxSkewNanos, event.skewNanos());
            outsideMaxRunNanos = Math.max(outsideMaxRunNanos, event.runNanos());
        } else {
            sampled(fire, sample, stretch);
        }
        if (event.periodNanos() > 0 && event.fixedRate() && event.skewNanos() >= event.periodNanos()) {
            overdue(fire);
        }
        String blocker = event.blockedBy();
        if (blocker != null && fire.holdNanos() > 0) {
            held(blocker, fire.holdNanos(), event.outsideSample() ? 0 : sample);
        }
    }

    private void sampled(ExplainedFire fire, int weight, int stretch) {
        Event.Fire event = fire.event();
        skew.record(event.skewNanos(), weight);
        causes.record(fire.causes(), weight);
        if (fire.ownRunNanos() == event.runNanos()) {
            unstoppedRun.record(event.runNanos(), weight);
        } else {
            stoppedRun.record(event.runNanos(), weight);
            stoppedOwnRun.record(fire.ownRunNanos(), weight);
        }
        if (event.periodNanos() > 0) {
            delay.record(event.periodNanos(), weight);
            if (period == null) {
                period = new PeriodTally();
            }
            period.record(event, stretch);
        }
    }

    private void overdue(ExplainedFire fire) {
        overdueRuns++;
        long owed = fire.skewNanos() / fire.event().periodNanos() + 1;
        if (owed > mostRunsOwed) {
            mostRunsOwed = owed;
            mostOverdue = fire;
        }
    }

    private void held(String blocker, long holdNanos, int weight) {
        Holds holds = blockers.get(blocker);
        if (holds == null) {
            if (blockers.size() == MAX_BLOCKERS) {
                if (holdNanos < NOTABLE_HOLD_NANOS) {
                    return;
                }
                blockers.values()
                        .remove(Collections.min(blockers.values(), Comparator.comparingLong(known -> known.maxNanos)));
            }
            holds = new Holds();
            blockers.put(blocker, holds);
        }
        if (weight > 0) {
            holds.estimatedFires += weight;
            holds.estimatedNanos = Sums.add(holds.estimatedNanos, Sums.scale(holdNanos, weight));
        }
        holds.seenFires++;
        holds.seenNanos = Sums.add(holds.seenNanos, holdNanos);
        holds.maxNanos = Math.max(holds.maxNanos, holdNanos);
    }

    public TaskSummary summary(Labels labels, String scheduler) {
        // A task that is cancelled while it catches up never makes all the runs that it owes.
        TaskSummary.CatchUp catchUp = mostOverdue == null
                ? null
                : new TaskSummary.CatchUp(
                        Math.min(mostRunsOwed, overdueRuns + 1), mostOverdue.describe(labels, scheduler));
        Distribution unstopped = unstoppedRun.distribution();
        Distribution outside = outsideOwnRun.distribution();
        return new TaskSummary(
                name,
                labels.taskSites().get(name),
                added,
                cancelled,
                retained,
                failed,
                delay.distribution(),
                skew.distribution().withMaxAtLeast(outsideMaxSkewNanos),
                Distribution.merge(List.of(unstopped, stoppedRun.distribution()))
                        .withMaxAtLeast(outsideMaxRunNanos),
                Distribution.merge(List.of(unstopped, stoppedOwnRun.distribution()))
                        .withMaxAtLeast(outside.maxNanos()),
                causes.causes(),
                TaskSummary.Blocker.worst(
                        Sums.each(blockers.entrySet(), entry -> entry.getValue().blocker(entry.getKey()))),
                catchUp,
                period == null ? null : period.period(),
                new TaskSummary.OutsideSample(outside, outsideCauses.causes()),
                observed);
    }
}
