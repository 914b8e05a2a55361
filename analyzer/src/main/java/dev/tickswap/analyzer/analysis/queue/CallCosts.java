package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import java.util.List;

/** The time that the application's threads spent in {@code schedule} and {@code cancel}, from a sample of the calls. */
public record CallCosts(Distribution schedule, Distribution cancel) {
    private static final double KEPT_SHARE = 0.99;
    private static final int FEW_CALLS = 100;

    /** How many calls the timed ones stand for; 0 if none was timed. */
    public long calls() {
        return schedule.estimatedCount() + cancel.estimatedCount();
    }

    /** Whether enough calls were timed for their cost to stand alone. The first few are cold, and load classes. */
    public boolean isRepresentative() {
        return schedule.count() + cancel.count() >= FEW_CALLS;
    }

    public Distribution all() {
        return Distribution.merge(List.of(schedule, cancel));
    }

    /**
     * The figure {@code call.cost}: the mean of the quickest 99% of each kind of call. One pause in a timed call would
     * wreck a plain mean, and the median of an even mix of two kinds flips from one to the other.
     */
    public long perCallNanos() {
        double nanos = schedule.meanOfLeast(KEPT_SHARE) * schedule.estimatedCount()
                + cancel.meanOfLeast(KEPT_SHARE) * cancel.estimatedCount();
        return calls() == 0 ? 0 : Math.round(nanos / calls());
    }

    /** Likewise for the cancels alone. */
    public long perCancelNanos() {
        return Math.round(cancel.meanOfLeast(KEPT_SHARE));
    }

    public static CallCosts merge(List<CallCosts> parts) {
        return new CallCosts(
                Distribution.merge(Sums.each(parts, CallCosts::schedule)),
                Distribution.merge(Sums.each(parts, CallCosts::cancel)));
    }
}
