package dev.tickswap.analyzer.html;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A chart that the page's script draws with uPlot. Keep it to a few thousand points: they are never cut short. */
public record Chart(Kind kind, String title, String caption, List<Series> series) implements Block {
    public enum Kind {
        /** x is a percentile from 0 to below 100, y is nanoseconds, and both axes are logarithmic. */
        PERCENTILES,
        /** x is nanoseconds since the start, and y is nanoseconds on a logarithmic axis. */
        DURATIONS_OVER_TIME,
        /** x is nanoseconds since the start, and y is a count. The series share their x, and are stacked. */
        COUNTS_OVER_TIME
    }

    /** Points in rising order of x. Bars are drawn behind the lines. */
    public record Series(String label, Hue hue, boolean bars, List<Point> points) {
        public static Series line(String label, Hue hue, List<Point> points) {
            return new Series(label, hue, false, points);
        }
    }

    public record Point(double x, long y) {}

    /** What charts.js reads. */
    public String json() {
        ObjectNode chart = JsonNodeFactory.instance.objectNode().put("kind", kind.name());
        ArrayNode all = chart.putArray("series");
        for (Series one : series) {
            ObjectNode node = all.addObject()
                    .put("label", View.text(one.label()))
                    .put("hue", one.hue().css())
                    .put("bars", one.bars());
            ArrayNode xs = node.putArray("x");
            ArrayNode ys = node.putArray("y");
            for (Point point : one.points()) {
                xs.add(point.x());
                ys.add(point.y());
            }
        }
        return chart.toString();
    }
}
