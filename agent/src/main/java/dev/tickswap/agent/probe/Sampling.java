package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Sample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the events of one scheduler that are written. The methods that pick return the event's weight, or 0 to leave it
 * out. Periodic timers are a stream of their own, so that a flood of timeouts does not hide the heartbeat beside it.
 */
public final class Sampling {
    private final long schedulerId;
    private final SchedulerTotals totals;
    private final EventBudgets budgets;
    private EventBudget budget;
    private final TimerStream oneShots;
    private final TimerStream periodic;
    private @Nullable OutsideSample outsideSample;
    private int option;
    private long periodicEvents;
    private long measuredPeriodic;
    private long measuredOperations;

    Sampling(long schedulerId, SchedulerTotals totals, EventBudgets budgets, int option) {
        this.schedulerId = schedulerId;
        this.totals = totals;
        this.budgets = budgets;
        this.budget = budgets.auto;
        this.oneShots = new TimerStream(budget);
        this.periodic = new TimerStream(budget);
        follow(option);
    }

    /** Takes a new value of the option {@code sample}. */
    void follow(int sample) {
        option = sample;
        refresh();
    }

    /** Takes up a change of the demand or of the limit. */
    void refresh() {
        Demand demand = budgets.demand();
        int least = demand.least(option);
        int most = budgets.isLimited() ? Sample.NONE : demand.most(option);
        budget = least == demand.most(option) ? budgets.fixed : budgets.auto;
        oneShots.bound(budget, least, most);
        periodic.bound(budget, least, most);
    }

    /** Whether it is held to the budget of {@code sample=auto}, or to less. */
    public boolean isOnTightBudget() {
        return mayThin() && budget.perSecond() <= EventBudgets.AUTO_PER_SECOND;
    }

    private boolean mayThin() {
        return oneShots.mayThin();
    }

    EventBudget budget() {
        return budget;
    }

    /** Whether {@link #pick} would pick this timer now. */
    boolean has(long timerId, boolean isPeriodic) {
        return Sample.has(schedulerId, timerId, (isPeriodic ? periodic : oneShots).weight());
    }

    /** For an add or a cancel. */
    int pick(long timerId, boolean isPeriodic) {
        return pick(isPeriodic ? countPeriodic() : oneShots, timerId, timerId);
    }

    /**
     * For a fire. When the budget thins periodic timers, each run is picked by itself: one timer can be over the whole
     * budget, and to keep all or none of its runs would be wrong either way.
     */
    int pickRun(long timerId, boolean isPeriodic, long nowNanos) {
        return isPeriodic
                ? pick(countPeriodic(), timerId, timerId + nowNanos + periodicEvents)
                : pick(oneShots, timerId, timerId);
    }

    /** The weight in force, for a fire that is kept outside the sample. */
    int weight(boolean isPeriodic) {
        return (isPeriodic ? periodic : oneShots).weight();
    }

    /** Whether a run that is not in the sample is to be recorded all the same. */
    boolean keepsOutsideSample(long nowNanos, long runNanos, long skewNanos, boolean failed) {
        OutsideSample own = outsideSample;
        if (own == null) {
            own = new OutsideSample(OutsideSample.PER_SCHEDULER);
            outsideSample = own;
        }
        return own.keeps(nowNanos, runNanos, skewNanos, failed)
                && (!isOnTightBudget()
                        || (budget.floor < Sample.NONE
                                && budget.outsideSample.keeps(nowNanos, runNanos, skewNanos, failed)));
    }

    /** For a call that {@link CallTimer} has picked. */
    int pickCall() {
        return mayThin() ? budget.calls.pick() : 1;
    }

    int pickCascade() {
        return mayThin() ? budget.cascades.pick() : 1;
    }

    /** For a failure that ends neither a periodic task nor a {@code Timer}. */
    int pickFailure() {
        return mayThin() ? budget.failures.pick() : 1;
    }

    /** See {@code Event.Stats}. */
    public int takePeakWeight() {
        return oneShots.takePeak();
    }

    /** See {@code Event.Stats}. */
    public int takePeakRunWeight() {
        int peak = periodic.takePeak();
        return periodic.isThinned(peak) ? peak : 0;
    }

    /** Adds its streams that have had events to {@code busy}, and returns how many a second they would write. */
    double measure(double seconds, List<TimerStream> busy) {
        long operations = totals.totals().operations();
        long ofPeriodic = periodicEvents - measuredPeriodic;
        long ofOneShots = operations - measuredOperations;
        measuredPeriodic += ofPeriodic;
        measuredOperations = operations;
        if (!mayThin()) {
            return 0;
        }
        oneShots.setRate(Math.max(0, ofOneShots - ofPeriodic) / seconds);
        periodic.setRate(ofPeriodic / seconds);
        for (TimerStream stream : List.of(oneShots, periodic)) {
            if (stream.rate() > 0) {
                busy.add(stream);
            }
        }
        return (oneShots.rate() + periodic.rate()) / budgets.demand().least(option);
    }

    private TimerStream countPeriodic() {
        periodicEvents++;
        return periodic;
    }

    private int pick(TimerStream stream, long timerId, long keyIfThinned) {
        int weight = stream.weight();
        if (!Sample.has(schedulerId, stream.isThinned(weight) ? keyIfThinned : timerId, weight)) {
            return 0;
        }
        stream.spend();
        return weight;
    }
}
