package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one table of the short report: a row for each engine that each scheduler had, the worst scheduler first. */
final class SchedulerTable {
    private final List<Entry> rows = new ArrayList<>();
    private final Analysis analysis;

    SchedulerTable(Report report) {
        analysis = report.analysis();
        Map<String, Severity> gravest = new HashMap<>();
        for (Finding finding : report.everyFinding()) {
            gravest.merge(
                    finding.scheduler(), finding.severity(), (one, other) -> one.compareTo(other) > 0 ? one : other);
        }
        report.analysis().schedulers().stream()
                .sorted(Comparator.comparing(
                                (SchedulerSummary scheduler) -> gravest.getOrDefault(scheduler.name(), Severity.INFO))
                        .thenComparingLong(
                                scheduler -> scheduler.figures().skew().maxNanos())
                        .reversed())
                .flatMap(Entry::of)
                .forEach(rows::add);
    }

    int size() {
        return rows.size();
    }

    /** Up to so many rows, and a line on the others. */
    String render(int most) {
        if (rows.isEmpty()) {
            return "";
        }
        List<Entry> shown = rows.subList(0, Math.min(most, rows.size()));
        Table<Entry> table = new ReportTables(analysis)
                .schedulers(shown)
                .text("scheduler", SchedulerTable::name)
                .text("kind", row -> row.summary().kind().toString())
                .text("engine", row -> EngineText.distinct(row.summary(), row.scheduler()))
                .names(
                        "when",
                        row -> row.oneOfSeveral()
                                ? Cell.of(EngineText.when(row.summary(), row.scheduler(), analysis))
                                : Cell.of(null, ""))
                .count("depth", row -> row.figures().queue().peak())
                .only(
                        "scheduler",
                        "kind",
                        "engine",
                        "when",
                        "fired",
                        "depth",
                        "skew p50",
                        "skew p99",
                        "skew max",
                        "call cost",
                        "main cause")
                .withoutEmptyColumns();
        // Beside a change of engine, what the engine changes counts for more.
        if (shown.stream().anyMatch(Entry::oneOfSeveral)) {
            table.drop("kind", "skew p50", "main cause", "depth", "when", "fired", "call cost", "skew max");
        } else {
            table.drop("skew p50", "call cost", "kind", "depth", "engine", "fired", "main cause");
        }
        return table.render(FiguresText.INDENT, Terminal.width()) + others(shown.size());
    }

    private static String name(Entry row) {
        long instances = row.summary().instances();
        return row.summary().name() + (instances > 1 ? " x" + instances : "");
    }

    private String others(int shown) {
        List<Entry> rest = rows.subList(shown, rows.size());
        if (rest.isEmpty()) {
            return "";
        }
        long maxNanos = rest.stream()
                .mapToLong(row -> row.figures().skew().maxNanos())
                .max()
                .orElseThrow();
        return Terminal.paragraph(
                FiguresText.INDENT,
                "... and " + Units.count(rest.size(), "more row")
                        + (maxNanos > 0 ? ", at most " + Units.duration(maxNanos) + " late" : ""));
    }
}
