package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Grid.Cell;
import dev.tickswap.analyzer.html.Hue;
import dev.tickswap.analyzer.html.Intervals;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.html.Page.Section;
import dev.tickswap.analyzer.render.Contrasts.Measure;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A comparison as a page: the advice, the intervals, the arms' percentile curves, and then each scheduler. */
public final class ComparisonPage {
    private static final String KEY = "Under each figure's name are the two medians. Each dot is the ratio to the"
            + " baseline, so left is better, and each bar is its confidence interval.";

    private static final String METHOD = "A ratio is the median over all pairs of one run from each arm. The intervals"
            + " hold all together with 95% confidence. Each run is one sample.";

    private ComparisonPage() {}

    public static String render(Comparison comparison) {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                "", new Block.Lead(List.of(comparison.advice())), Block.Cards.ofWarnings(comparison.warnings())));
        sections.add(new Section("Verdicts", verdicts(comparison)));
        sections.add(new Section("Skew", curves(comparison.arms())));
        sections.add(new Section("Figures", sideBySide(comparison)));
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
                    KEY,
                    comparison.overall().contrasts().stream()
                            .filter(contrast -> contrast.candidate().equals(arm.label()))
                            .map(contrast -> ContrastRows.row(contrast.metric().id(), contrast, ""))
                            .toList()));
        }
        blocks.add(new Block.Terms("What the verdicts mean", ContrastRows.verdicts(comparison.allContrasts())));
        blocks.add(new Block.Notes(List.of(METHOD)));
        return blocks;
    }

    private static Chart curves(List<Arm> arms) {
        return Chart.ofPercentiles(
                "Skew by percentile",
                "The fires of all of an arm's runs together. One bad run can shape the tail; the verdicts do not rest"
                        + " on these curves.",
                IntStream.range(0, arms.size())
                        .mapToObj(i -> Curves.of(
                                arms.get(i).label(), Hue.nth(i), arms.get(i).pooledSkew()))
                        .toList());
    }

    /** The rows are in unlike units, so an arm's column sorts by its change from the baseline, which has none. */
    private static List<Block> sideBySide(Comparison comparison) {
        Arm baseline = comparison.baseline();
        List<Measure> measures = Contrasts.measures(comparison.arms());
        Columns<Measure> columns = new Columns<>(measures)
                .names("Figure", measure -> Cell.of(measure.name()))
                .add(new Grid.Column(baseline.label(), null), measure -> Cell.number(measure.text(baseline), 1));
        for (Arm arm : comparison.candidates()) {
            String key = "the change from " + baseline.label() + " to " + arm.label();
            columns.add(
                    new Grid.Column(
                            arm.label(), Grid.Sort.by(key, "greatest fall first", "greatest rise first", false)),
                    measure -> cell(measure, arm, baseline));
        }
        return columns.table("Medians of the runs", "The work done, and then each metric.");
    }

    private static Cell cell(Measure measure, Arm arm, Arm baseline) {
        OptionalLong before = measure.of().apply(baseline);
        OptionalLong after = measure.of().apply(arm);
        if (before.isEmpty() || after.isEmpty()) {
            return Cell.number(measure.text(arm), Double.NaN);
        }
        double ratio = before.equals(after) ? 1 : (double) after.getAsLong() / before.getAsLong();
        return Cell.number(measure.text(arm), ratio).withDetail(change(ratio));
    }

    private static String change(double ratio) {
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

    private static List<Block> sites(Comparison comparison) {
        return comparison.sites().stream()
                .<Block>map(site -> new Intervals(
                        site.name(),
                        "Created at " + site.createdAt()
                                + (site.table().lacksRuns()
                                        ? "; a verdict needs " + site.table().runsNeeded() + " runs"
                                        : ""),
                        site.table().contrasts().stream()
                                .map(contrast -> ContrastRows.row(
                                        contrast.metric().id() + ", " + contrast.candidate(), contrast, ""))
                                .toList()))
                .toList();
    }
}
