package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Estimate;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.compare.Verdict;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Grid.Cell;
import dev.tickswap.analyzer.html.Hue;
import dev.tickswap.analyzer.html.Intervals;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.html.Page.Section;
import dev.tickswap.analyzer.html.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A comparison as a page: the advice, the intervals, the arms' percentile curves, and then each scheduler. */
public final class ComparisonPage {
    private static final String METHOD = "Each dot is the ratio to the baseline, so left is better; against a baseline"
            + " of zero there is only a difference. The bars are confidence intervals that hold all together with 95%"
            + " confidence. Each run is one sample.";

    private ComparisonPage() {}

    public static String render(Comparison comparison) {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                "", new Block.Lead(List.of(comparison.advice())), Block.Cards.ofWarnings(comparison.warnings())));
        sections.add(new Section("Verdicts", verdicts(comparison)));
        sections.add(new Section("Skew", curves(comparison.arms())));
        sections.add(new Section("Figures", sideBySide(comparison.arms())));
        if (!comparison.hasOneSite() && !comparison.sites().isEmpty()) {
            sections.add(new Section("Schedulers", sites(comparison)));
        }
        String candidates = comparison.candidates().stream().map(Arm::label).collect(Collectors.joining(" and "));
        return new Page(
                        "Comparison",
                        candidates + " against " + comparison.baseline().label(),
                        sections)
                .html();
    }

    private static List<Block> verdicts(Comparison comparison) {
        List<Block> blocks = new ArrayList<>();
        for (Arm arm : comparison.candidates()) {
            blocks.add(new Intervals(
                    arm.label() + " against " + comparison.baseline().label(),
                    comparison.overall().contrasts().stream()
                            .filter(contrast -> contrast.candidate().equals(arm.label()))
                            .map(contrast -> row(contrast.metric().id(), contrast))
                            .toList()));
        }
        blocks.add(new Block.Notes(List.of(METHOD)));
        return blocks;
    }

    private static Chart curves(List<Arm> arms) {
        return new Chart(
                Chart.Kind.PERCENTILES,
                "Skew by percentile",
                "The fires of all of an arm's runs together. One bad run can shape the tail; the verdicts do not rest"
                        + " on these curves.",
                IntStream.range(0, arms.size())
                        .mapToObj(i -> Curves.of(
                                arms.get(i).label(), Hue.nth(i), arms.get(i).pooledSkew()))
                        .toList());
    }

    private static Grid sideBySide(List<Arm> arms) {
        return new Grid(
                "Medians of the runs",
                Stream.concat(Stream.of("Figure"), arms.stream().map(Arm::label))
                        .toList(),
                Contrasts.measures().stream()
                        .map(measure -> Stream.concat(
                                        Stream.of(Cell.of(measure.name())),
                                        arms.stream().map(arm -> cell(measure, arm)))
                                .toList())
                        .toList());
    }

    private static Cell cell(Contrasts.Measure measure, Arm arm) {
        OptionalLong figure = measure.of().apply(arm);
        return figure.isPresent() ? Cell.number(measure.text(arm), (double) figure.getAsLong()) : Cell.none();
    }

    private static List<Block> sites(Comparison comparison) {
        return comparison.sites().stream()
                .<Block>map(site -> new Intervals(
                        site.name() + ", created at " + site.createdAt()
                                + (site.table().lacksRuns()
                                        ? "; a verdict needs " + site.table().runsNeeded() + " runs"
                                        : ""),
                        site.table().contrasts().stream()
                                .map(contrast -> row(contrast.metric().id() + ", " + contrast.candidate(), contrast))
                                .toList()))
                .toList();
    }

    private static Intervals.Row row(String label, Contrast contrast) {
        Estimate estimate = contrast.estimate();
        boolean isRatio = estimate.scale() == Scale.RATIO;
        Estimate.Interval drawn = isRatio ? estimate.interval() : null;
        return new Intervals.Row(
                label,
                isRatio ? estimate.value() : Double.NaN,
                drawn == null ? Double.NaN : drawn.low(),
                drawn == null ? Double.NaN : drawn.high(),
                (Contrasts.change(contrast) + " " + Contrasts.interval(contrast)).strip(),
                contrast.verdict().id(),
                tone(contrast.verdict()));
    }

    private static Tone tone(Verdict verdict) {
        return switch (verdict) {
            case BETTER -> Tone.GOOD;
            case WORSE -> Tone.BAD;
            case NO_DIFFERENCE -> Tone.PLAIN;
            case TOO_FEW_RUNS -> Tone.INFO;
        };
    }
}
