package dev.tickswap.analyzer.analysis.measure;

import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/**
 * Collects durations for a {@link Distribution}. A plain histogram is fast but takes up to 300 KB, and a recording can
 * have thousands of tasks. So a tally starts packed, and the first few that prove busy change to the plain kind.
 */
public final class Tally {
    private final Budget budget;
    private @Nullable AbstractHistogram histogram;
    private long count;
    private long minNanos = Long.MAX_VALUE;
    private long maxNanos;
    private long totalNanos;

    /** The precision of some tallies, and how many more of them may have a plain histogram. */
    public static final class Budget {
        private final int digits;
        private final int busyCount;
        private int plainLeft;

        /** A tally has proved busy once it has {@code busyCount} values. */
        public Budget(int digits, int plain, int busyCount) {
            this.busyCount = busyCount;
            this.digits = digits;
            this.plainLeft = plain;
        }
    }

    public Tally(Budget budget) {
        this.budget = budget;
    }

    /** Records a value that stands for {@code weight} like it. */
    public void record(long nanos, int weight) {
        // A task can be parked "for ever" with Long.MAX_VALUE, which is past what a histogram holds.
        long value = Math.min(Math.max(0, nanos), Long.MAX_VALUE / 4);
        if (count == budget.busyCount && budget.plainLeft > 0) {
            budget.plainLeft--;
            histogram = plain(histogram);
        } else if (histogram == null) {
            histogram = new PackedHistogram(budget.digits);
        }
        histogram.recordValueWithCount(value, weight);
        count++;
        minNanos = Math.min(minNanos, value);
        maxNanos = Math.max(maxNanos, value);
        totalNanos = Sums.add(totalNanos, Sums.scale(value, weight));
    }

    public Distribution distribution() {
        return histogram == null
                ? Distribution.EMPTY
                : new Distribution(histogram, count, minNanos, maxNanos, totalNanos);
    }

    private Histogram plain(@Nullable AbstractHistogram packed) {
        Histogram plain = new Histogram(budget.digits);
        if (packed != null) {
            plain.add(packed);
        }
        return plain;
    }
}
