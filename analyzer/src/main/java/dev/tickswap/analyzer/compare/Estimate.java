package dev.tickswap.analyzer.compare;

import org.jspecify.annotations.Nullable;

/**
 * How far a candidate is from the baseline on one metric.
 *
 * @param interval null when the runs are too few to give one
 */
public record Estimate(Scale scale, double value, @Nullable Interval interval) {
    /** What the value and the interval measure. */
    public enum Scale {
        /** Candidate over baseline. */
        RATIO(1),
        /** Candidate minus baseline, in the metric's unit; used when a baseline run is zero. */
        DIFFERENCE(0);

        /** The value of two equal arms. */
        private final double unchanged;

        Scale(double unchanged) {
            this.unchanged = unchanged;
        }
    }

    /** A confidence interval, ends included. */
    public record Interval(double low, double high) {}

    /** Read off the interval, so that the two cannot disagree. */
    public Verdict verdict() {
        if (interval == null) {
            return Verdict.TOO_FEW_RUNS;
        }
        if (interval.high() < scale.unchanged) {
            return Verdict.BETTER;
        }
        return interval.low() > scale.unchanged ? Verdict.WORSE : Verdict.NO_DIFFERENCE;
    }
}
