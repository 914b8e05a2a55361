package dev.tickswap.benchmarks.suite;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** Cost against queue depth on log axes, as SVG. */
final class Chart {
    private static final int LEFT = 70;
    private static final int RIGHT = 600;
    private static final int TOP = 40;
    private static final int BOTTOM = 360;
    /** The stock JDK and the wheel come first, and are drawn heavier. */
    private static final List<String> COLOURS =
            List.of("#111111", "#0072b2", "#56b4e9", "#009e73", "#999999", "#8c6d31", "#d55e00", "#e69f00", "#cc79a7");

    private final StringBuilder svg = new StringBuilder();
    private final List<Integer> depths;
    private final double least;
    private final double most;

    private Chart(List<Integer> depths, double[][] nanos) {
        DoubleSummaryStatistics all =
                Arrays.stream(nanos).flatMapToDouble(Arrays::stream).summaryStatistics();
        this.depths = depths;
        this.least = all.getMin() / 1.2;
        this.most = all.getMax() * 1.2;
    }

    /** Takes the nanoseconds by series and depth. */
    static String svg(List<String> labels, List<Integer> depths, double[][] nanos) {
        Chart chart = new Chart(depths, nanos);
        chart.axes();
        for (int series = labels.size() - 1; series >= 0; series--) {
            chart.line(series, labels.get(series).replace("`", ""), nanos[series]);
        }
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 410" font-family="sans-serif" font-size="13">
                <rect width="760" height="410" fill="white"/>
                """ + chart.svg + "</svg>\n";
    }

    private void axes() {
        text(LEFT, 22, "start", "Nanoseconds to cancel the oldest timer and schedule another (lower is better)");
        text((LEFT + RIGHT) / 2.0, 400, "middle", "timers pending");
        for (int depth : depths) {
            rule(x(depth), TOP, x(depth), BOTTOM, "#e4e4e4", 1);
            text(x(depth), BOTTOM + 18, "middle", Markdown.whole(depth));
        }
        for (long decade = 1; decade < most; decade *= 10) {
            for (long nanos : new long[] {decade, 2 * decade, 5 * decade}) {
                if (nanos > least && nanos < most) {
                    rule(LEFT, y((double) nanos), RIGHT, y((double) nanos), "#e4e4e4", 1);
                    text(LEFT - 8, y((double) nanos) + 4, "end", Markdown.whole((double) nanos));
                }
            }
        }
    }

    private void line(int series, String label, double[] nanos) {
        String colour = COLOURS.get(series);
        double width = series < 2 ? 3.5 : 1.5;
        for (int index = 1; index < nanos.length; index++) {
            rule(x(depths.get(index - 1)), y(nanos[index - 1]), x(depths.get(index)), y(nanos[index]), colour, width);
        }
        int legend = TOP + 10 + series * 22;
        rule(RIGHT + 16, legend, RIGHT + 40, legend, colour, width);
        text(RIGHT + 46, legend + 4, "start", label);
    }

    private double x(int depth) {
        double first = depths.get(0);
        return LEFT + (RIGHT - LEFT) * Math.log(depth / first) / Math.log(depths.get(depths.size() - 1) / first);
    }

    private double y(double nanos) {
        return BOTTOM - (BOTTOM - TOP) * Math.log(nanos / least) / Math.log(most / least);
    }

    private void rule(double x1, double y1, double x2, double y2, String colour, double width) {
        svg.append(String.format(
                Locale.ROOT,
                "<path d=\"M%.0f %.0fL%.0f %.0f\" stroke=\"%s\" stroke-width=\"%s\" stroke-linecap=\"round\"/>\n",
                x1,
                y1,
                x2,
                y2,
                colour,
                width));
    }

    private void text(double x, double y, String anchor, String text) {
        svg.append(String.format(
                Locale.ROOT, "<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text));
    }
}
