package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.analyzer.analysis.measure.Sums;

/**
 * How often a periodic task really ran. Of a task that has several periods, this is about the one seen to run most.
 *
 * @param intervals how many times two runs of one timer were seen to follow each other
 * @param spanNanos those intervals together, each from start to start
 */
public record Period(long askedNanos, boolean fixedRate, long intervals, long spanNanos) {
    /** The mean time from the start of one run to the start of the next. */
    public long realNanos() {
        return spanNanos / intervals;
    }

    Period plus(Period other) {
        if (askedNanos != other.askedNanos || fixedRate != other.fixedRate) {
            return other.intervals > intervals ? other : this;
        }
        return new Period(askedNanos, fixedRate, intervals + other.intervals, Sums.add(spanNanos, other.spanNanos));
    }
}
