package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Sample;

/** The events of one scheduler's one-shots, or of its periodic timers, and the weight at which they are picked now. */
final class TimerStream {
    private static final int UNPAID_PER_STEP = 32;

    private EventBudget budget;
    private int least = 1;
    private int most = 1;
    private int level = 1;
    private int unpaid;
    private int peak;
    private double rate;

    TimerStream(EventBudget budget) {
        this.budget = budget;
    }

    /** The weight stays between these two. If they are equal, the budget does not apply. */
    void bound(EventBudget shared, int least, int most) {
        this.budget = shared;
        this.least = least;
        this.most = most;
        level = 1;
    }

    boolean mayThin() {
        return most > least;
    }

    /** Whether the budget has raised this weight above the one that was asked for. */
    boolean isThinned(int weight) {
        return weight > least;
    }

    int weight() {
        return Math.min(most, Math.max(least, Math.max(level, budget.floor)));
    }

    /** Notes that an event is being written. */
    void spend() {
        if (mayThin() && !budget.spend() && ++unpaid % UNPAID_PER_STEP == 0) {
            level = Math.min(Sample.NONE / 2, 2 * Integer.highestOneBit(Math.min(weight(), Sample.NONE / 2)));
        }
    }

    /** Closes a round. Until {@link #setLevel}, a stream with events keeps its level. */
    void setRate(double perSecond) {
        rate = perSecond;
        unpaid = 0;
        if (perSecond > 0) {
            peak = Math.max(peak, weight());
        } else {
            level = 1;
        }
    }

    double rate() {
        return rate;
    }

    void setLevel(int weight) {
        level = weight;
    }

    /** The greatest weight since the last call. */
    int takePeak() {
        int greatest = Math.max(peak, weight());
        peak = 0;
        return greatest;
    }
}
