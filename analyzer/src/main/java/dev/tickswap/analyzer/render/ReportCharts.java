package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Cause;
import dev.tickswap.analyzer.analysis.Causes;
import dev.tickswap.analyzer.analysis.Distribution;
import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.analysis.SkewBand;
import dev.tickswap.analyzer.analysis.Slice;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.html.Chart.Series;
import dev.tickswap.analyzer.html.Hue;
import dev.tickswap.analyzer.html.Share;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts of a report's page. */
final class ReportCharts {
    /** More schedulers or tasks than these crowd a chart; the tables have the rest. */
    private static final int MOST_DRAWN = 4;

    private ReportCharts() {}

    static List<Block> skew(Analysis analysis) {
        Figures overall = analysis.overall();
        if (overall.skew().count() == 0) {
            return List.of(new Block.Notes(List.of("The recording holds no fire, so there is no skew to draw.")));
        }
        List<SchedulerSummary> latest = analysis.schedulers().stream()
                .filter(scheduler -> scheduler.figures().skew().count() > 0)
                .sorted(Comparator.comparingLong(
                        scheduler -> -scheduler.figures().skew().p99Nanos()))
                .limit(MOST_DRAWN)
                .toList();
        List<SchedulerSummary> apart = latest.size() > 1 ? latest : List.of();
        List<Block.Whole> parts = latest.size() == 1
                ? causesByTask(latest.get(0))
                : apart.stream()
                        .map(scheduler ->
                                whole(scheduler.name(), scheduler.figures().causes()))
                        .toList();
        return List.of(overTime(analysis), percentiles(overall, apart), causes(overall, parts));
    }

    static List<Block> queues(Analysis analysis) {
        List<Slice> slices = analysis.timeline();
        String caption = "All queues together, looked at once a second.";
        Chart depth = new Chart(
                Chart.Kind.COUNTS_OVER_TIME,
                "Queue depth",
                caption,
                List.of(
                        steps("pending", Hue.BLUE, slices, slice -> Math.max(0, slice.depth() - slice.cancelledHeld())),
                        steps("cancelled but still queued", Hue.RED, slices, Slice::cancelledHeld)));
        int places =
                slices.stream().mapToInt(slice -> slice.levels().size()).max().orElse(0);
        List<Series> levels = IntStream.range(0, places)
                .mapToObj(place -> steps(
                        place == 0 ? "heap" : "level " + (place - 1),
                        Hue.nth(place),
                        slices,
                        slice -> place < slice.levels().size() ? slice.levels().get(place) : 0))
                .filter(level -> level.points().stream().anyMatch(point -> point.y() > 0))
                .toList();
        return levels.isEmpty()
                ? List.of(depth)
                : List.of(
                        depth,
                        new Chart(
                                Chart.Kind.COUNTS_OVER_TIME,
                                "Timers per wheel level",
                                "Level 0 is the finest. The heap holds the nearest, and any beyond the wheel's span.",
                                levels));
    }

    /** The causes that had a part, always in one order so that bars can be read against each other. */
    static List<Share> shares(Causes causes) {
        return Stream.of(Cause.values())
                .filter(cause -> causes.nanos(cause) > 0)
                .map(cause -> new Share(
                        new Share.Kind(cause.label(), hue(cause)),
                        (double) causes.nanos(cause) / causes.totalNanos(),
                        Units.duration(causes.nanos(cause))))
                .toList();
    }

    private static Hue hue(Cause cause) {
        return switch (cause) {
            case CLOCK -> Hue.YELLOW;
            case PAUSE -> Hue.RED;
            case BUSY_WORKER -> Hue.ORANGE;
            case CASCADE -> Hue.PURPLE;
            case TICK -> Hue.TEAL;
            case WAKE_UP -> Hue.GREY;
        };
    }

    private static Chart overTime(Analysis analysis) {
        List<Slice> slices = analysis.timeline();
        List<Series> series = Stream.of(
                        bars(Cause.PAUSE, slices, Slice::pauseNanos),
                        bars(Cause.CASCADE, slices, Slice::cascadeNanos),
                        line("max", Hue.ORANGE, slices, Distribution::maxNanos),
                        line("p99", Hue.GREEN, slices, Distribution::p99Nanos),
                        line("p50", Hue.BLUE, slices, Distribution::p50Nanos))
                .filter(one -> !one.points().isEmpty())
                .toList();
        String step = slices.isEmpty() ? "step" : Units.duration(slices.get(0).widthNanos());
        return new Chart(
                Chart.Kind.DURATIONS_OVER_TIME,
                "Skew over time",
                "Lines: how late the %sfires of each %s were. Bars: time spent on pauses and cascades."
                                .formatted(analysis.overall().estimated() ? "sampled " : "", step)
                        + " Drag to zoom, double-click to go back.",
                series);
    }

    private static Series line(String label, Hue hue, List<Slice> slices, ToLongFunction<Distribution> figure) {
        return Series.line(
                label,
                hue,
                middles(
                        slices.stream().filter(slice -> slice.skew().count() > 0),
                        slice -> figure.applyAsLong(slice.skew())));
    }

    private static Series bars(Cause cause, List<Slice> slices, ToLongFunction<Slice> nanos) {
        return new Series(
                cause.label(),
                hue(cause),
                true,
                middles(slices.stream().filter(slice -> nanos.applyAsLong(slice) > 0), nanos));
    }

    private static List<Chart.Point> middles(Stream<Slice> slices, ToLongFunction<Slice> figure) {
        return slices.map(slice ->
                        new Chart.Point(slice.offsetNanos() + slice.widthNanos() / 2.0, figure.applyAsLong(slice)))
                .toList();
    }

    private static Series steps(String label, Hue hue, List<Slice> slices, ToLongFunction<Slice> count) {
        return Series.line(label, hue, middles(slices.stream(), count));
    }

    private static Chart percentiles(Figures overall, List<SchedulerSummary> apart) {
        List<Series> curves = new ArrayList<>(List.of(Curves.of("all fires", Hue.BLUE, overall.skew())));
        for (SchedulerSummary scheduler : apart) {
            curves.add(Curves.of(
                    scheduler.name(),
                    Hue.nth(curves.size()),
                    scheduler.figures().skew()));
        }
        String caption = (overall.estimated() ? "Estimated from " : "Of ")
                + Units.count(overall.skew().count(), "recorded fire")
                + (apart.isEmpty() ? "." : ", with the " + apart.size() + " schedulers whose p99 is worst.");
        return new Chart(Chart.Kind.PERCENTILES, "Skew by percentile", caption, curves);
    }

    private static Block causes(Figures overall, List<Block.Whole> parts) {
        SkewBand tail = overall.tail();
        List<Block.Whole> wholes = new ArrayList<>(List.of(
                whole("All fires", overall.causes()),
                whole("The worst " + Units.count(tail.fires(), "fire"), tail.causes())));
        wholes.addAll(parts);
        return new Block.Shares(overall.estimated() ? "Causes of skew (estimated)" : "Causes of skew", wholes);
    }

    private static List<Block.Whole> causesByTask(SchedulerSummary scheduler) {
        List<Block.Whole> tasks = scheduler.tasks().stream()
                .filter(task -> task.causes().totalNanos() > 0)
                .sorted(Comparator.comparingLong(task -> -task.causes().totalNanos()))
                .limit(MOST_DRAWN)
                .map(task -> whole(Names.brief(task.name()), task.causes()))
                .toList();
        return tasks.size() > 1 ? tasks : List.of();
    }

    private static Block.Whole whole(String label, Causes causes) {
        return new Block.Whole(label, Units.duration(causes.totalNanos()) + " late in all", shares(causes));
    }
}
