package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Estimate;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.compare.Run;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Column;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** The words and rows that a comparison's text and page have in common. */
final class Contrasts {
    /** One row of the table that sets the arms side by side. */
    record Measure(String name, String meaning, Function<Arm, OptionalLong> of, LongFunction<String> format) {}

    private Contrasts() {}

    /** The work that was done, and then each metric, as far as any of these arms has it. */
    static List<Measure> measures(List<Arm> arms) {
        List<Measure> measures = new ArrayList<>(List.of(
                new Measure(
                        arms.get(0).sliced() ? "slices" : "runs",
                        "How many samples the arm has. Every other figure is measured once in each.",
                        arm -> OptionalLong.of(arm.runs().size()),
                        Units::count),
                work("added", "Timers that were scheduled.", Run.Work::added),
                work("fired", "Times that a task was started.", Run.Work::fired),
                work("cancelled", "Timers that were cancelled.", Run.Work::cancelled)));
        for (Metric metric : Metric.inReadingOrder()) {
            measures.add(new Measure(metric.id(), meaning(metric), arm -> arm.median(metric), metric::format));
            if (metric == Metric.CASCADE_TOTAL) {
                measures.add(work(
                        "cascade.count",
                        "Batches in which a wheel moved timers to a finer level.",
                        Run.Work::cascades));
                measures.add(work("cascade.moved", "Timers that those batches moved.", Run.Work::moved));
            }
        }
        measures.removeIf(
                measure -> arms.stream().allMatch(arm -> measure.of().apply(arm).isEmpty()));
        return measures;
    }

    private static String meaning(Metric metric) {
        return switch (metric) {
            case CALL_COST -> "The time that the application spends in one call of schedule or cancel.";
            case SKEW_P50 ->
                "Skew is how long after its deadline a task started. Half of the fires were at most this late.";
            case SKEW_P99 -> "99% of the fires were at most this late.";
            case SKEW_MAX -> "How late the latest fire was.";
            case CASCADE_TOTAL -> "The time that a wheel spent moving timers to its finer levels. A heap has none.";
            case CPU -> "The CPU time of the whole process.";
            case GC_PAUSE -> "The time for which the garbage collector stopped the process.";
            case QUEUE_PEAK -> "The most tasks that a queue held, cancelled ones included.";
            case WAKEUPS -> "Times that a waiting worker thread woke.";
            case ELAPSED -> "How long the workload took.";
        };
    }

    /** As {@code 0.82x}, or {@code +3.1 ms} against a baseline of zero. */
    static String change(Contrast contrast) {
        Estimate estimate = contrast.estimate();
        return number(contrast, estimate.value()) + (estimate.scale() == Scale.RATIO ? "x" : "");
    }

    /** As {@code (0.75 to 0.90)}; empty when the runs are too few. */
    static String interval(Contrast contrast) {
        Estimate.Interval interval = contrast.estimate().interval();
        return interval == null
                ? ""
                : "(" + number(contrast, interval.low()) + " to " + number(contrast, interval.high()) + ")";
    }

    private static String number(Contrast contrast, double value) {
        if (contrast.estimate().scale() == Scale.DIFFERENCE) {
            long difference = Math.round(value);
            return (difference > 0 ? "+" : "") + contrast.metric().format(difference);
        }
        return value >= 0.1 && value < 10 ? String.format(Locale.ROOT, "%.2f", value) : Units.decimal(value);
    }

    private static Measure work(String name, String meaning, ToLongFunction<Run.Work> measure) {
        return new Measure(
                name,
                meaning,
                arm -> arm.agentless() ? OptionalLong.empty() : OptionalLong.of(arm.typical(measure)),
                Units::count);
    }

    /** The rows are in unlike units, so an arm's column sorts by its change from the baseline, which has none. */
    static Table<Measure> medians(Comparison comparison, List<Arm> arms, Function<Arm, String> heading) {
        Arm baseline = comparison.baseline();
        Table<Measure> table = new Table<>(measures(comparison.arms())).text("Figure", Measure::name);
        for (Arm arm : arms) {
            String key = "the change from " + baseline.label() + " to " + arm.label();
            Column.Sort sort = arm.label().equals(baseline.label())
                    ? null
                    : Column.Sort.by(key, "greatest fall first", "greatest rise first", false);
            table.add(new Column(heading.apply(arm), true, sort), measure -> cell(measure, arm, baseline));
        }
        return table;
    }

    private static Cell cell(Measure measure, Arm arm, Arm baseline) {
        OptionalLong before = measure.of().apply(baseline);
        OptionalLong after = measure.of().apply(arm);
        if (after.isEmpty()) {
            return Cell.MISSING;
        }
        String text = measure.format().apply(after.getAsLong());
        if (before.isEmpty()) {
            return Cell.of(Double.NaN, text);
        }
        double ratio = before.equals(after) ? 1 : (double) after.getAsLong() / before.getAsLong();
        return Cell.of(ratio, text).withDetail(inWords(ratio));
    }

    private static String inWords(double ratio) {
        if (ratio == 1) {
            return "";
        }
        if (Double.isInfinite(ratio)) {
            return "up from 0";
        }
        return ratio >= 2
                ? Units.decimal(ratio) + "-fold"
                : Units.percent(Math.abs(ratio - 1), 1) + (ratio < 1 ? " less" : " more");
    }
}
