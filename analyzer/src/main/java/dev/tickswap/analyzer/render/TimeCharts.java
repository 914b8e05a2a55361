package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Slice;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.html.Chart.Series;
import dev.tickswap.analyzer.html.Chart.Style;
import dev.tickswap.analyzer.table.Hue;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Units;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts of a report that run along its time line. */
final class TimeCharts {
    /** A pause, stall or cascade that is so many times shorter than the worst skew of its step does not explain it. */
    private static final int TOO_SHORT_TO_EXPLAIN = 100;

    /** The p99 of fewer fires is only their maximum again. */
    private static final int FIRES_FOR_P99 = 100;

    private final Analysis analysis;
    private final List<Slice> slices;
    private final long stepNanos;
    /** Empty if the JVMs are laid over each other, each from its own start. */
    private final OptionalLong startNanos;

    private final StepNotes words;

    TimeCharts(Analysis analysis) {
        this.analysis = analysis;
        this.slices = analysis.timeline();
        this.stepNanos = slices.isEmpty() ? 1 : slices.get(0).widthNanos();
        this.startNanos =
                slices.isEmpty() ? OptionalLong.empty() : slices.get(0).timeNanos();
        this.words = new StepNotes(analysis);
    }

    Chart skew() {
        Predicate<Slice> fired = slice -> slice.latest() != null;
        Predicate<Slice> sampled = slice -> slice.skew().count() > 0;
        Predicate<Slice> firedOften = slice -> slice.skew().count() >= FIRES_FOR_P99;
        List<Series> series = Stream.of(
                        bars(Cause.PAUSE, Slice::pauseNanos),
                        bars(Cause.STALL, Slice::stallNanos),
                        bars(Cause.CASCADE, Slice::cascadeNanos),
                        dots("max", Hue.ORANGE, fired, Distribution::maxNanos),
                        dots("p99", Hue.GREEN, firedOften, Distribution::p99Nanos),
                        dots("p50", Hue.BLUE, sampled, Distribution::p50Nanos))
                .filter(one -> !one.points().isEmpty())
                .toList();
        List<Chart.Note> notes = slices.stream()
                .flatMap(slice -> Stream.ofNullable(slice.latest())
                        .map(fire -> words.of(
                                stepAt(slice.offsetNanos()), fire, onAxis(fire.timeNanos(), fire.offsetNanos()))))
                .toList();
        boolean estimated = analysis.allKinds().estimated();
        return new Chart(
                Chart.Kind.DURATIONS_OVER_TIME,
                "Skew over time",
                "Dots: how late the %sfires of each %s were. Shaded: a run that held one up. Bars: pauses, stalls and cascades long enough to matter."
                        .formatted(estimated ? "recorded " : "", Units.duration(stepNanos)),
                series,
                steps(estimated ? "No fire was recorded." : "Nothing fired.", notes));
    }

    List<Block> queues() {
        Chart.Steps steps = steps("Not sampled yet.", List.of());
        Chart depth = new Chart(
                Chart.Kind.COUNTS_OVER_TIME,
                "Queue depth",
                "Areas: all queues together, sampled once a second. Dashed: the most that one queue held between samples.",
                List.of(
                        area("pending", Hue.BLUE, slice -> Math.max(0, slice.depth() - slice.cancelledHeld())),
                        area("cancelled but still queued", Hue.RED, Slice::cancelledHeld),
                        series("peak", Hue.ORANGE, Style.STEPS, slice -> slice.peakDepth() > 0, Slice::peakDepth)),
                steps);
        int places =
                slices.stream().mapToInt(slice -> slice.levels().size()).max().orElse(0);
        List<Series> levels = IntStream.range(0, places)
                .mapToObj(place -> area(
                        place == 0 ? "heap" : "level " + (place - 1),
                        Hue.nth(place),
                        slice -> place < slice.levels().size() ? slice.levels().get(place) : 0))
                .filter(level -> level.points().stream().anyMatch(point -> point.y() > 0))
                .toList();
        Chart wheels = new Chart(
                Chart.Kind.COUNTS_OVER_TIME,
                "Timers per wheel level",
                "Level 0 is the finest. The heap holds the nearest, and any beyond the wheel's span.",
                levels,
                steps);
        return levels.isEmpty() ? List.of(depth) : List.of(depth, wheels);
    }

    private Chart.Steps steps(String blank, List<Chart.Note> notes) {
        LocalDateTime start =
                startNanos.isEmpty() ? null : Clock.at(startNanos.getAsLong()).toLocalDateTime();
        return new Chart.Steps(stepNanos, slices.size(), blank, notes, marks(), start);
    }

    private List<Chart.Mark> marks() {
        Map<Integer, List<EngineChange>> byStep = analysis.engineChanges().stream()
                .collect(Collectors.groupingBy(
                        change -> stepAt(onAxis(change.timeNanos(), change.offsetNanos())),
                        TreeMap::new,
                        Collectors.toList()));
        return byStep.entrySet().stream()
                .map(step -> words.of(step.getKey(), step.getValue()))
                .toList();
    }

    private Series dots(String label, Hue hue, Predicate<Slice> known, ToLongFunction<Distribution> figure) {
        return series(label, hue, Style.DOTS, known, slice -> figure.applyAsLong(slice.skew()));
    }

    private Series bars(Cause cause, ToLongFunction<Slice> nanos) {
        Predicate<Slice> matters =
                slice -> nanos.applyAsLong(slice) > slice.skew().maxNanos() / TOO_SHORT_TO_EXPLAIN;
        return series(cause.label(), ReportCharts.hue(cause), Style.BARS, matters, nanos);
    }

    private Series area(String label, Hue hue, ToLongFunction<Slice> count) {
        return series(label, hue, Style.AREA, Slice::depthKnown, count);
    }

    private Series series(String label, Hue hue, Style style, Predicate<Slice> known, ToLongFunction<Slice> figure) {
        List<Chart.Point> points = slices.stream()
                .filter(known)
                .map(slice -> new Chart.Point(stepAt(slice.offsetNanos()), figure.applyAsLong(slice)))
                .toList();
        return new Series(label, hue, style, points);
    }

    private long onAxis(long timeNanos, long offsetInRecordingNanos) {
        return startNanos.isEmpty() ? offsetInRecordingNanos : timeNanos - startNanos.getAsLong();
    }

    private int stepAt(long offsetNanos) {
        return (int) Math.max(0, Math.min(slices.size() - 1, offsetNanos / stepNanos));
    }
}
