package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The one table of the short report: a row for each engine that each scheduler had, the worst scheduler first. */
final class SchedulerTable {
    private final List<Row> rows = new ArrayList<>();
    private final boolean someTasks;

    private record Row(SchedulerSummary scheduler, SchedulerSummary entry) {
        boolean changed() {
            return scheduler.engines().size() > 1;
        }

        Figures figures() {
            return entry.figures();
        }
    }

    private record Column(String heading, Function<Row, String> cell) {}

    SchedulerTable(Report report) {
        someTasks = report.analysis().focus().narrowsTasks();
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
                .forEach(scheduler -> scheduler.engines().forEach(entry -> rows.add(new Row(scheduler, entry))));
    }

    int size() {
        return rows.size();
    }

    /** Up to so many rows, and a line on the others. */
    String render(int most) {
        if (rows.isEmpty()) {
            return "";
        }
        List<Row> shown = rows.subList(0, Math.min(most, rows.size()));
        boolean changed = shown.stream().anyMatch(Row::changed);
        List<Column> columns = columns(shown, changed);
        List<String> headings = columns.stream().map(Column::heading).toList();
        Table table = new Table(headings.toArray(String[]::new));
        shown.forEach(row ->
                table.row(columns.stream().map(column -> column.cell.apply(row)).toArray(String[]::new)));
        // Beside a change of engine, what the engine changes counts for more.
        List<String> leastUsefulFirst = changed
                ? List.of("kind", ">skew p50", "main cause", ">depth", "when", ">fired", ">call cost", ">max")
                : List.of(">skew p50", ">call cost", "kind", ">depth", "engine", ">fired", "main cause");
        leastUsefulFirst.stream().filter(headings::contains).forEach(table::drop);
        return table.render(FiguresText.INDENT, Terminal.width()) + others(shown.size());
    }

    private List<Column> columns(List<Row> shown, boolean changed) {
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("scheduler", SchedulerTable::name));
        columns.add(new Column("kind", row -> row.entry.kind()));
        columns.add(new Column("engine", row -> EngineText.distinct(row.entry, row.scheduler)));
        if (changed) {
            columns.add(new Column("when", row -> row.changed() ? EngineText.when(row.entry, row.scheduler) : ""));
        }
        columns.add(new Column(
                ">fired",
                row -> (someTasks && row.figures().estimated() ? FiguresText.ABOUT : "")
                        + Units.count(row.figures().totals().fired())));
        columns.add(
                new Column(">depth", row -> Units.count(row.figures().queue().peak())));
        columns.add(new Column(">skew p50", row -> skew(row, Distribution::p50Nanos)));
        columns.add(new Column(">skew p99", row -> skew(row, Distribution::p99Nanos)));
        columns.add(new Column(">max", row -> FiguresText.max(row.figures().skew(), someTasks)));
        if (shown.stream().anyMatch(row -> row.figures().callCost().calls() > 0)) {
            columns.add(new Column(
                    ">call cost",
                    row -> row.figures().callCost().calls() == 0
                            ? "-"
                            : Units.duration(row.figures().callCost().perCallNanos())));
        }
        columns.add(new Column(
                "main cause",
                row -> FiguresText.mainCause(
                        row.figures().causes(), row.figures().outsideSample().causes())));
        return columns;
    }

    private static String name(Row row) {
        long instances = row.entry.instances();
        return row.entry.name() + (instances > 1 ? " x" + instances : "");
    }

    private static String skew(Row row, Function<Distribution, Long> percentile) {
        return FiguresText.estimate(
                row.figures().skew(), percentile.apply(row.figures().skew()));
    }

    private String others(int shown) {
        List<Row> rest = rows.subList(shown, rows.size());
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
