package dev.tickswap.analyzer.html;

import java.util.List;
import java.util.stream.DoubleStream;

/** Ratios with their confidence intervals, on a logarithmic axis whose middle is 1. */
public record Intervals(String title, List<Row> rows) implements Block {
    /** The axis ends at the first of these, and at its inverse, that takes in every interval. */
    private static final double[] REACHES = {1.25, 2, 4, 10};

    /**
     * Pass NaN for a ratio or for bounds that do not exist, and they are not drawn. What lies off the axis is drawn at
     * its edge.
     *
     * @param figures the same in words, as {@code 0.82x (0.75 to 0.9)}
     */
    public record Row(String label, double ratio, double low, double high, String figures, String verdict, Tone tone) {}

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

    /** Where a ratio lies along an axis of this reach, from 0 to 1. */
    public static double position(double ratio, double reach) {
        return Math.max(0, Math.min(1, 0.5 + Math.log(ratio) / Math.log(reach) / 2));
    }
}
