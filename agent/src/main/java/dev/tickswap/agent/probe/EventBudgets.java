package dev.tickswap.agent.probe;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The JVM's two budgets. Schedulers under {@code sample=auto} share one. Those with a fixed sample share the other, which
 * applies only while there is a limit.
 */
public final class EventBudgets {
    /** Up to this many adds, fires and cancels a second, {@code sample=auto} keeps them all. */
    public static final int AUTO_PER_SECOND = 5_000;

    /** No JVM writes this many a second, so a limit from here up is none, and costs nothing. */
    public static final long NO_LIMIT = 20_000_000;

    final EventBudget auto;
    final EventBudget fixed;

    private volatile Demand demand = Demand.USUAL;
    private volatile boolean limited;

    EventBudgets(LongSupplier clock) {
        auto = new EventBudget(AUTO_PER_SECOND, clock);
        fixed = new EventBudget((int) NO_LIMIT, clock);
    }

    /** The part of the usual budget of {@code sample=auto} that a limit leaves, from 0 to 1. */
    public double share() {
        return (double) auto.perSecond() / AUTO_PER_SECOND;
    }

    /** Whether the limit is leaving out events that would be written without it. */
    public boolean isThinningForLimit() {
        return limited && (fixed.isThinning() || (auto.perSecond() < AUTO_PER_SECOND && auto.isThinning()));
    }

    Demand demand() {
        return demand;
    }

    boolean isLimited() {
        return limited;
    }

    /** Returns whether each {@link Sampling} must be refreshed. */
    boolean setDemand(Demand next) {
        Demand old = demand;
        demand = next;
        // Not equals, whose first call on a record links much of java.lang.invoke.
        return next.finest() != old.finest()
                || next.auto() != old.auto()
                || next.byRecord() != old.byRecord()
                || next.byOthers() != old.byOthers();
    }

    /** Returns whether each {@link Sampling} must be refreshed. */
    boolean setLimit(long perSecond) {
        boolean was = limited;
        limited = perSecond < NO_LIMIT;
        auto.setPerSecond((int) Math.max(0, Math.min(perSecond, AUTO_PER_SECOND)));
        fixed.setPerSecond((int) Math.max(0, Math.min(perSecond, NO_LIMIT)));
        return was != limited;
    }

    void rebalance(Collection<Sampling> schedulers) {
        for (EventBudget budget : List.of(auto, fixed)) {
            List<Sampling> own = new ArrayList<>();
            for (Sampling scheduler : schedulers) {
                if (scheduler.budget() == budget) {
                    own.add(scheduler);
                }
            }
            budget.rebalance(own);
        }
    }
}
