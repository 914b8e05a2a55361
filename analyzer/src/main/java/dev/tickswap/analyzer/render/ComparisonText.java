package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Comparison.SiteTable;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;
import java.util.List;

/** A comparison for the terminal. It ends in the advice, which in a pipe or a file is one line. */
public final class ComparisonText {
    private static final String INDENT = "  ";

    /** A less busy site is shown only where some arm is better or worse. */
    private static final int SITES_ALWAYS_SHOWN = 3;

    private final Comparison comparison;
    private final Layout layout;
    private final StringBuilder out = new StringBuilder();

    /** From the fullest to the narrowest. Options can be long, so arms may go by letters. */
    private enum Layout {
        TWO_CANDIDATES_A_TABLE(2, false),
        ONE_CANDIDATE_A_TABLE(1, false),
        LETTERS(1, true),
        NO_BASELINE(1, true),
        NO_INTERVALS(1, true);

        final int candidatesPerTable;
        final boolean lettered;

        Layout(int candidatesPerTable, boolean lettered) {
            this.candidatesPerTable = candidatesPerTable;
            this.lettered = lettered;
        }
    }

    private ComparisonText(Comparison comparison, Layout layout) {
        this.comparison = comparison;
        this.layout = layout;
    }

    public static String render(Comparison comparison) {
        boolean onTerminal = Terminal.columns() != Integer.MAX_VALUE;
        return withoutAdvice(comparison)
                + (onTerminal ? Terminal.paragraph(comparison.advice()) : Terminal.safe(comparison.advice()) + "\n");
    }

    public static String withoutAdvice(Comparison comparison) {
        String figures = "";
        for (Layout layout : Layout.values()) {
            figures = new ComparisonText(comparison, layout).figures();
            if (fits(figures)) {
                break;
            }
        }
        return figures
                + Terminal.paragraph(String.join(" ", comparison.method()))
                + Terminal.paragraphs("", comparison.notes())
                + "\n";
    }

    private static boolean fits(String text) {
        return text.lines().allMatch(line -> line.length() <= Terminal.columns());
    }

    private String figures() {
        if (layout.lettered) {
            comparison.arms().forEach(arm -> out.append(Terminal.paragraph(heading(arm) + " is ", arm.label())));
            out.append('\n');
        }
        sideBySide();
        contrasts(
                "Against " + heading(comparison.baseline()) + ": ratio"
                        + (layout == Layout.NO_INTERVALS ? "" : " (confidence interval)")
                        + " and verdict; less is better",
                comparison.overall());
        sites();
        return out.toString();
    }

    private String heading(Arm arm) {
        int index = comparison.arms().stream().map(Arm::label).toList().indexOf(arm.label());
        return !layout.lettered ? arm.label() : index < 26 ? Character.toString('A' + index) : "#" + (index + 1);
    }

    /** As many arms to a table as there is room for. */
    private void sideBySide() {
        out.append("Medians of the ").append(comparison.unit()).append("s\n");
        List<Arm> left = comparison.arms();
        while (!left.isEmpty()) {
            int count = left.size();
            while (layout.lettered && count > 1 && !fits(medians(left.subList(0, count)))) {
                count--;
            }
            out.append(medians(left.subList(0, count))).append('\n');
            left = left.subList(count, left.size());
        }
    }

    private String medians(List<Arm> arms) {
        return Contrasts.medians(comparison, arms, this::heading).render(INDENT, Integer.MAX_VALUE);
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
                        ? "; a verdict needs " + site.table().runsNeeded() + " " + comparison.unit() + "s"
                        : "";
                String created = site.createdAt().equals(Event.UNKNOWN) ? "" : ", created at " + site.createdAt();
                contrasts("Scheduler " + site.name() + created + needed, site.table());
            } else {
                hidden++;
            }
        }
        if (hidden > 0) {
            out.append(Terminal.paragraph("No arm is better or worse at " + Units.count(hidden, "more creation site")
                            + "; --format json or html has the figures."))
                    .append('\n');
        }
    }

    private static boolean differs(Comparison.Table table) {
        return table.contrasts().stream()
                .anyMatch(contrast -> contrast.verdict().isSure());
    }

    private void contrasts(String title, Comparison.Table contrasts) {
        out.append(Terminal.paragraph(title));
        List<Arm> candidates = comparison.candidates().stream()
                .filter(arm -> contrasts.contrasts().stream()
                        .anyMatch(contrast -> contrast.candidate().equals(arm.label())))
                .toList();
        for (int from = 0; from < candidates.size(); from += layout.candidatesPerTable) {
            List<Arm> some = candidates.subList(from, Math.min(candidates.size(), from + layout.candidatesPerTable));
            out.append(table(contrasts, some).render(INDENT, Integer.MAX_VALUE)).append('\n');
        }
    }

    private Table<Contrast> table(Comparison.Table contrasts, List<Arm> candidates) {
        // A row is a metric. Any one of its contrasts has the baseline's figure.
        Table<Contrast> table = new Table<>(Metric.inReadingOrder().stream()
                        .flatMap(metric -> candidates.stream()
                                .flatMap(arm -> contrasts.find(metric, arm).stream())
                                .limit(1))
                        .toList())
                .text("", row -> row.metric().id());
        if (layout != Layout.NO_BASELINE && layout != Layout.NO_INTERVALS) {
            table.figures(
                    heading(comparison.baseline()), row -> Cell.of(row.metric().format(row.baselineMedian())));
        }
        for (Arm arm : candidates) {
            table.text(
                            " " + heading(arm),
                            row -> contrasts
                                    .find(row.metric(), arm)
                                    .map(this::change)
                                    .orElse(" -"))
                    .text(
                            "",
                            row -> contrasts
                                    .find(row.metric(), arm)
                                    .map(found -> found.verdict().id())
                                    .orElse(""));
        }
        return table;
    }

    private String change(Contrast contrast) {
        String interval = layout == Layout.NO_INTERVALS ? "" : Contrasts.interval(contrast);
        return (" " + Contrasts.change(contrast) + " " + interval).stripTrailing();
    }
}
