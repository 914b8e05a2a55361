package dev.tickswap.analyzer.html;

import dev.tickswap.analyzer.table.Tone;
import java.util.List;
import java.util.stream.DoubleStream;

/** Ratios with their confidence intervals, on a logarithmic axis whose middle is 1. */
public record Intervals(String title, String caption, List<Row> rows) implements Block {
    /** The axis ends at the first of these, and at its inverse, that takes in every interval. */
    private static final double[] REACHES = {1.25, 2, 4, 10};

    /**
     * Pass NaN for a ratio or for bounds that do not exist, and they are not drawn. What lies off the axis gets an
     * arrow and words that say so, never a place on the axis.
     *
     * @param detail small print under the label, or empty
     * @param figures the same in words, as {@code 0.82x (0.75 to 0.9)}
     * @param remark sentences that a reader needs in order to take the row rightly, or empty
     */
    public record Row(
            String label,
            String detail,
            double ratio,
            double low,
            double high,
            String figures,
            String verdict,
            Tone tone,
            String remark) {
        public boolean showsRatio(double reach) {
            return ratio >= 1 / reach && ratio <= reach;
        }

        public boolean showsInterval(double reach) {
            return high >= 1 / reach && low <= reach;
        }

        public boolean passesLowEnd(double reach) {
            return ratio < 1 / reach || low < 1 / reach;
        }

        public boolean passesHighEnd(double reach) {
            return ratio > reach || high > reach;
        }

        /** The words that go with an arrow; empty without one. */
        public String offScale(double reach) {
            if (!passesLowEnd(reach) && !passesHighEnd(reach)) {
                return "";
            }
            return showsRatio(reach) ? "interval runs off the scale" : "off the scale";
        }
    }

    /** The ratio at the right end of the axis. */
    public double reach() {
        double furthest = rows.stream()
                .flatMapToDouble(row -> DoubleStream.of(row.ratio(), row.low(), row.high()))
                .filter(ratio -> !Double.isNaN(ratio))
                .map(ratio -> Math.max(ratio, 1 / ratio))
                .max()
                .orElse(1);
        return DoubleStream.of(REACHES)
                .filter(reach -> reach >= furthest)
                .findFirst()
                .orElse(REACHES[REACHES.length - 1]);
    }

    /** Where a ratio lies along an axis of this reach, from 0 to 1. A bar that leaves the axis is cut at its end. */
    public static double position(double ratio, double reach) {
        return Math.max(0, Math.min(1, 0.5 + Math.log(ratio) / Math.log(reach) / 2));
    }
}
