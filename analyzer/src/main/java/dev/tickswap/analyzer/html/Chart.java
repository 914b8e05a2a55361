package dev.tickswap.analyzer.html;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.table.Hue;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chart that the page's script draws with uPlot. Keep it to a few thousand points: they are never cut short. */
public record Chart(Kind kind, String title, String caption, List<Series> series, Steps steps) implements Block {
    public static final String KEYS = "The arrow keys, Home and End move. + and - zoom, and Esc resets.";

    public enum Kind {
        /** x is a percentile from 0 to below 100, y is nanoseconds, and both axes are logarithmic. */
        PERCENTILES,
        /** x is the number of a step, and y is nanoseconds on a logarithmic axis. */
        DURATIONS_OVER_TIME,
        /** x is the number of a step, and y is a count. */
        COUNTS_OVER_TIME
    }

    /** How a series is drawn. Over time, a step without a point stays blank in every style. */
    public enum Style {
        LINE,
        /** Each series of dots is smaller than the one before, so that equal values hide none of them. */
        DOTS,
        BARS,
        /** Stacked on the areas before it. */
        AREA,
        /** A dashed line that is level across each step. */
        STEPS
    }

    /** Points in rising order of x. Later series are drawn over earlier ones. */
    public record Series(String label, Hue hue, Style style, List<Point> points) {}

    public record Point(double x, long y) {}

    /**
     * A time axis of equal steps. Charts with the same steps share their zoom and their cursor.
     *
     * @param start the clock time at which it starts; null to count from zero
     * @param blank what the readout says of a step without dots or areas
     * @param notes at most one for each step, in order
     * @param marks at most one for each step, in order
     */
    public record Steps(
            long widthNanos,
            int count,
            String blank,
            List<Note> notes,
            List<Mark> marks,
            @Nullable LocalDateTime start) {
        /** For a chart that is not over time. */
        public static final Steps NONE = new Steps(0, 0, "", List.of(), List.of(), null);
    }

    /** What pointing at a step shows: the label on the chart, the text in the readout, and the span that explains it. */
    public record Note(
            int step, String label, String text, @Nullable Span span) {}

    /** A shaded stretch of time. The readout gives its text for the blank steps inside it. */
    public record Span(long fromNanos, long toNanos, String label, String text) {}

    /** A line across the chart. The readout gives its text. */
    public record Mark(int step, String label, String text) {}

    public static Chart ofPercentiles(String title, String caption, List<Series> curves) {
        return new Chart(Kind.PERCENTILES, title, caption, curves, Steps.NONE);
    }

    public boolean isEmpty() {
        return series.stream().allMatch(one -> one.points().isEmpty());
    }

    /** What charts.js reads. */
    public String json() {
        ObjectNode chart = JsonNodeFactory.instance
                .objectNode()
                .put("kind", kind.name())
                .put("stepNanos", steps.widthNanos())
                .put("steps", steps.count())
                .put("blank", View.text(steps.blank()));
        LocalDateTime start = steps.start();
        if (start != null) {
            chart.put("clockMillis", start.toInstant(ZoneOffset.UTC).toEpochMilli());
        }
        ArrayNode all = chart.putArray("series");
        series.forEach(one -> write(one, all.addObject()));
        ArrayNode notes = chart.putArray("notes");
        steps.notes().forEach(note -> write(note, notes.addObject()));
        ArrayNode marks = chart.putArray("marks");
        steps.marks()
                .forEach(mark ->
                        words(marks.addObject(), mark.label(), mark.text()).put("step", mark.step()));
        return chart.toString();
    }

    private static void write(Series series, ObjectNode node) {
        node.put("label", View.text(series.label()))
                .put("hue", series.hue().css())
                .put("style", series.style().name());
        ArrayNode xs = node.putArray("x");
        ArrayNode ys = node.putArray("y");
        for (Point point : series.points()) {
            xs.add(point.x());
            ys.add(point.y());
        }
    }

    private static void write(Note note, ObjectNode node) {
        words(node, note.label(), note.text()).put("step", note.step());
        Span span = note.span();
        if (span != null) {
            words(node.putObject("span"), span.label(), span.text())
                    .put("fromNanos", span.fromNanos())
                    .put("toNanos", span.toNanos());
        }
    }

    private static ObjectNode words(ObjectNode node, String label, String text) {
        return node.put("label", View.text(label)).put("text", View.text(text));
    }
}
