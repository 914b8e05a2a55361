package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Chart;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Intervals;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.html.Page.Section;
import dev.tickswap.analyzer.table.Hue;
import dev.tickswap.analyzer.table.Tone;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison as a page: the advice, the intervals, the arms' percentile curves, and then each scheduler. */
public final class ComparisonPage {
    private static final String KEY = "Under each figure's name are the two medians. Each dot is the ratio to the"
            + " baseline, so left is better, and each bar is its confidence interval.";

    private ComparisonPage() {}

    public static String render(Comparison comparison) {
        List<Section> sections = List.of(
                new Section("", advice(comparison)),
                new Section("Verdicts", verdicts(comparison)),
                new Section("Skew", curves(comparison)),
                new Section("Figures", sideBySide(comparison)),
                new Section("Schedulers", comparison.hasOneSite() ? List.of() : sites(comparison)));
        String candidates = comparison.candidates().stream().map(Arm::label).collect(Collectors.joining(" and "));
        String how = comparison.baseline().sliced() ? ", in slices of one running JVM" : "";
        return new Page(
                        "Comparison",
                        candidates + " against " + comparison.baseline().label() + how,
                        sections)
                .html();
    }

    private static List<Block> advice(Comparison comparison) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Lead(List.of(comparison.advice()))));
        blocks.addAll(OptionsToCopy.of(comparison));
        blocks.add(Block.Cards.ofWarnings(comparison.warnings()));
        blocks.add(new Block.Notes(comparison.notes()));
        return blocks;
    }

    private static List<Block> verdicts(Comparison comparison) {
        List<Block> blocks = new ArrayList<>();
        for (Arm arm : comparison.candidates()) {
            blocks.add(new Intervals(
                    arm.label() + " against " + comparison.baseline().label(),
                    KEY,
                    inReadingOrder(comparison.overall())
                            .filter(contrast -> contrast.candidate().equals(arm.label()))
                            .map(contrast -> ContrastRows.row(contrast.metric().id(), contrast))
                            .toList()));
        }
        blocks.add(new Block.Terms(
                "What the figures mean",
                Contrasts.measures(comparison.arms()).stream()
                        .map(measure -> new Block.Term(measure.name(), Tone.PLAIN, measure.meaning()))
                        .toList()));
        blocks.add(new Block.Terms("How to read the rows", ContrastRows.glossary(comparison)));
        return blocks;
    }

    private static Stream<Contrast> inReadingOrder(Comparison.Table table) {
        List<Metric> order = Metric.inReadingOrder();
        return table.contrasts().stream().sorted(Comparator.comparingInt(contrast -> order.indexOf(contrast.metric())));
    }

    private static List<Block> curves(Comparison comparison) {
        List<Chart.Series> curves = new ArrayList<>();
        comparison.arms().stream()
                .filter(arm -> !arm.agentless())
                .forEach(arm -> curves.add(Curves.of(arm.label(), Hue.nth(curves.size()), arm.pooledSkew())));
        String caption =
                "The fires of all of an arm's %1$ss together. One bad %1$s can shape the tail; the verdicts do not rest on these curves."
                        .formatted(comparison.unit());
        return curves.isEmpty() ? List.of() : List.of(Chart.ofPercentiles("Skew by percentile", caption, curves));
    }

    private static List<Block> sideBySide(Comparison comparison) {
        return Grid.of(
                "Medians of the " + comparison.unit() + "s",
                "The work done, and then each metric.",
                Contrasts.medians(comparison, comparison.arms(), Arm::label));
    }

    private static List<Block> sites(Comparison comparison) {
        return comparison.sites().stream()
                .map(site -> site(site, comparison.unit()))
                .toList();
    }

    private static Block site(Comparison.SiteTable site, String unit) {
        Comparison.Table table = site.table();
        String needed = table.lacksRuns()
                ? " A verdict here needs " + Units.count(table.runsNeeded(), unit) + " in each arm."
                : "";
        return new Intervals(
                site.name(),
                "Created at " + site.createdAt() + "." + needed,
                inReadingOrder(table)
                        .map(contrast ->
                                ContrastRows.row(contrast.metric().id() + ", " + contrast.candidate(), contrast))
                        .toList());
    }
}
