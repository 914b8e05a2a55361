package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Sample;
import java.util.concurrent.ThreadLocalRandom;

/** Thins one sort of event at random, to a rate for the whole JVM. Threads share it without a lock. */
final class Allowance {
    private static final int EXCESS_PER_STEP = 32;

    private final EventBudget budget;
    private final int perSecond;
    private final int mostWeight;
    private int weight = 1;
    private int picked;
    private long offered;

    /** {@code perSecond} is for the budget of {@code sample=auto}, and changes in proportion to it. */
    Allowance(EventBudget budget, int perSecond, int mostWeight) {
        this.budget = budget;
        this.perSecond = perSecond;
        this.mostWeight = mostWeight;
    }

    /** The event's weight, or 0 to leave it out. */
    int pick() {
        int now = weight;
        if (budget.floor == Sample.NONE
                || (now > 1 && (ThreadLocalRandom.current().nextInt() & (now - 1)) != 0)) {
            return 0;
        }
        offered += now;
        if (++picked % EXCESS_PER_STEP == 0 && picked > 1.2 * allowed()) {
            weight = Math.min(2 * now, mostWeight);
        }
        return now;
    }

    /** Fits the weight to the rate of the last round. */
    void relax(double seconds) {
        boolean wasOver = weight > 1;
        weight = wasOver ? Math.min(EventBudget.weightFor(offered / seconds, allowed()), mostWeight) : 1;
        picked = 0;
        offered = 0;
    }

    private double allowed() {
        return (double) perSecond * budget.perSecond() / EventBudgets.AUTO_PER_SECOND;
    }
}
