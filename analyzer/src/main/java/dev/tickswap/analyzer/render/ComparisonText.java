package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.compare.Verdict;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A comparison for the terminal. Its last line is the advice. */
public final class ComparisonText {
    private static final String INDENT = "  ";

    /** More would not fit the width of a terminal. */
    private static final int CANDIDATES_PER_TABLE = 2;

    /** A less busy site is shown only where some arm is better or worse. */
    private static final int SITES_ALWAYS_SHOWN = 3;

    private final Comparison comparison;
    private final StringBuilder out = new StringBuilder();

    private ComparisonText(Comparison comparison) {
        this.comparison = comparison;
    }

    public static String render(Comparison comparison) {
        return render(comparison, "");
    }

    /** {@code aside} goes between the figures and the advice. */
    public static String render(Comparison comparison, String aside) {
        ComparisonText text = new ComparisonText(comparison);
        text.sideBySide();
        text.contrasts(
                "Against " + comparison.baseline().label()
                        + ": ratio (confidence interval) and verdict; less is better",
                comparison.overall());
        text.sites();
        return text.out + aside + Terminal.safe(comparison.advice()) + "\n";
    }

    private void sideBySide() {
        Table table = new Table(row("", arm -> ">" + arm.label()));
        Contrasts.measures().forEach(measure -> table.row(row(measure.name(), measure::text)));
        out.append("Medians of the runs\n").append(table.render(INDENT)).append('\n');
    }

    private String[] row(String first, Function<Arm, String> cell) {
        return Stream.concat(Stream.of(first), comparison.arms().stream().map(cell))
                .toArray(String[]::new);
    }

    private void sites() {
        if (comparison.hasOneSite()) {
            return;
        }
        List<SiteTable> sites = comparison.sites();
        int hidden = 0;
        for (int i = 0; i < sites.size(); i++) {
            SiteTable site = sites.get(i);
            if (i < SITES_ALWAYS_SHOWN || differs(site.table())) {
                String needed = site.table().lacksRuns()
                        ? "; a verdict needs " + site.table().runsNeeded() + " runs"
                        : "";
                contrasts("Scheduler " + site.name() + ", created at " + site.createdAt() + needed, site.table());
            } else {
                hidden++;
            }
        }
        if (hidden > 0) {
            out.append("No arm is better or worse at ")
                    .append(Units.count(hidden, "more creation site"))
                    .append("; --format json or html has the figures.\n\n");
        }
    }

    private static boolean differs(Comparison.Table table) {
        return table.contrasts().stream()
                .map(Contrast::verdict)
                .anyMatch(verdict -> verdict == Verdict.BETTER || verdict == Verdict.WORSE);
    }

    private void contrasts(String title, Comparison.Table contrasts) {
        out.append(Terminal.paragraph("", title));
        List<Arm> candidates = comparison.candidates();
        for (int from = 0; from < candidates.size(); from += CANDIDATES_PER_TABLE) {
            List<Arm> some = candidates.subList(from, Math.min(candidates.size(), from + CANDIDATES_PER_TABLE));
            out.append(table(contrasts, some).render(INDENT)).append('\n');
        }
    }

    private Table table(Comparison.Table contrasts, List<Arm> candidates) {
        List<String> headings =
                new ArrayList<>(List.of("", ">" + comparison.baseline().label()));
        candidates.forEach(arm -> headings.addAll(List.of(" " + arm.label(), "")));
        Table table = new Table(headings.toArray(String[]::new));
        for (Metric metric : Metric.values()) {
            List<Optional<Contrast>> found =
                    candidates.stream().map(arm -> contrasts.find(metric, arm)).toList();
            found.stream().flatMap(Optional::stream).findFirst().ifPresent(any -> {
                List<String> cells = new ArrayList<>(List.of(metric.id(), metric.format(any.baselineMedian())));
                found.forEach(one -> cells.addAll(one.map(ComparisonText::cells).orElse(List.of(" -", ""))));
                table.row(cells.toArray(String[]::new));
            });
        }
        return table;
    }

    private static List<String> cells(Contrast contrast) {
        return List.of(
                (" " + Contrasts.change(contrast) + " " + Contrasts.interval(contrast)).stripTrailing(),
                contrast.verdict().id());
    }
}
