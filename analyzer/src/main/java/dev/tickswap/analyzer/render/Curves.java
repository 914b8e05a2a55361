package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.table.Hue;

/** Distributions as the lines of a {@link Chart.Kind#PERCENTILES} chart. */
public final class Curves {
    private Curves() {}

    public static Chart.Series of(String label, Hue hue, Distribution distribution) {
        return new Chart.Series(
                label,
                hue,
                Chart.Style.LINE,
                distribution.curve().stream()
                        .map(point -> new Chart.Point(point.percentile(), point.nanos()))
                        .toList());
    }
}
