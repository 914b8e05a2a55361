package dev.tickswap.analyzer.render;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.baseline.Change;
import dev.tickswap.analyzer.baseline.Diff;
import dev.tickswap.analyzer.baseline.Shift;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.table.Tone;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report beside its baseline, as text, as JSON and as a page. */
public final class DiffRenderer {
    private static final String INDENT = FiguresText.INDENT;
    private static final String ORDER = "Greatest change first.";
    private static final int SCREEN_ROWS = 6;

    private final Diff diff;

    public DiffRenderer(Diff diff) {
        this.diff = diff;
    }

    /** As much as fits on one screen, and at least the first entry of each list. */
    public String screen() {
        for (int top = SCREEN_ROWS; ; top--) {
            String text = changes(top, Math.max(1, top / 2), FindingText::brief)
                    + Terminal.paragraph("Add --full for all details, and for the whole report.");
            if (top == 1 || text.lines().count() <= ReportScreen.LINES) {
                return text;
            }
        }
    }

    /** The changes and then the whole report, with {@code top} entries in each list. */
    public String text(int top) {
        return changes(top, top, FindingText::whole) + "\n" + ReportText.render(diff.after(), top);
    }

    private String changes(int top, int detailed, Function<Finding, String> detail) {
        StringBuilder out = new StringBuilder(ReportHeader.title(diff.after()));
        List<String> warnings = diff.allWarnings();
        out.append(Terminal.paragraphs("Warning: ", warnings.stream().limit(top).toList()));
        out.append(Terminal.more(INDENT, warnings.size(), top, "warning")).append('\n');
        out.append(Terminal.paragraph(String.join(" ", summary())));
        for (Change change : Change.values()) {
            List<Finding> findings = diff.with(change).findings();
            out.append(findings.isEmpty() ? "" : "\n" + heading(change) + "\n");
            for (int i = 0; i < Math.min(top, findings.size()); i++) {
                boolean inDetail = i < detailed && (change == Change.NEW || change == Change.WORSE);
                out.append(inDetail ? detail.apply(findings.get(i)) : FindingText.headline(findings.get(i)));
            }
            out.append(Terminal.more(INDENT, findings.size(), top, "finding"));
        }
        out.append(text(diff.tasks(), top, "task", DiffRenderer::tasks));
        out.append(text(diff.schedulers(), top, "scheduler", DiffRenderer::schedulers));
        return out + "\n" + Terminal.paragraph(String.join(" ", diff.notes()));
    }

    private static String text(List<Shift> shifts, int top, String noun, Function<List<Shift>, Table<Shift>> table) {
        return shifts.isEmpty()
                ? ""
                : "\n" + table.apply(shifts.stream().limit(top).toList()).render(INDENT)
                        + Terminal.more(INDENT, shifts.size(), top, noun);
    }

    private static String heading(Change change) {
        return switch (change) {
            case NEW -> "New findings";
            case WORSE -> "Worse findings";
            case SAME -> "Findings that are no worse";
            case GONE -> "Findings that are gone";
        };
    }

    private List<String> summary() {
        Analysis before = diff.before().analysis();
        Distribution was = before.allKinds().skew();
        Distribution now = diff.after().analysis().allKinds().skew();
        String counts = Stream.of(Change.values())
                .map(change -> Units.count(diff.with(change).findings().size()) + " " + change.label())
                .collect(Collectors.joining(", "));
        String source = before.jvms().size() == 1
                ? before.jvms().get(0).source()
                : Units.count(before.jvms().size(), "JVM");
        return List.of(
                "Against the baseline (%s, %s), skew p99 went from %s to %s."
                        .formatted(source, Units.duration(before.durationNanos()), words(was), words(now)),
                "Findings: " + counts + ".");
    }

    private static String words(Distribution skew) {
        return skew.count() == 0 ? "none" : p99(skew).text();
    }

    private static Cell p99(Distribution values) {
        return Cells.estimate(values, Distribution::p99Nanos);
    }

    public String json() {
        ObjectNode root = ReportJson.tree(diff.after());
        ArrayNode findings = root.putArray("findings");
        for (Change change : Change.values()) {
            for (Finding finding : diff.with(change).listedFindings()) {
                ObjectNode node = findings.addObject();
                ReportJson.finding(node, finding);
                node.put("change", change.label());
                node.get("consequences").forEach(effect -> ((ObjectNode) effect).put("change", change.label()));
            }
        }
        Analysis before = diff.before().analysis();
        root.putObject("baseline")
                .putPOJO("summary", summary())
                .putPOJO("sources", Sums.each(before.jvms(), Jvm::source))
                .put("durationNanos", before.durationNanos())
                .putPOJO("tasks", tasks(diff.tasks()).json())
                .putPOJO("schedulers", schedulers(diff.schedulers()).json())
                .putPOJO("warnings", diff.before().warnings())
                .putPOJO("notes", diff.notes());
        return Json.write(root);
    }

    public String page() {
        List<Block> blocks =
                new ArrayList<>(List.of(new Block.Lead(summary()), Block.Cards.ofWarnings(diff.warnings())));
        for (Change change : List.of(Change.NEW, Change.WORSE, Change.GONE)) {
            blocks.add(new Block.Cards(Sums.each(diff.with(change).findings(), finding -> card(finding, change))));
        }
        blocks.addAll(Grid.of("Tasks that appeared, vanished or changed most", ORDER, tasks(diff.tasks())));
        blocks.addAll(
                Grid.of("Schedulers that appeared, vanished or changed most", ORDER, schedulers(diff.schedulers())));
        blocks.add(new Block.Notes(diff.notes()));
        return ReportPage.render(diff.after(), new Page.Section("Since the baseline", blocks));
    }

    private static Block.Card card(Finding finding, Change change) {
        Block.Card card = ReportPage.card(finding);
        boolean gone = change == Change.GONE;
        return new Block.Card(
                gone ? Tone.GOOD : card.tone(),
                change.label() + " " + card.badge(),
                card.title(),
                card.subject(),
                (gone ? "In the baseline: " : "") + card.message(),
                gone ? "" : card.advice(),
                gone ? List.of() : card.consequences(),
                gone ? List.of() : card.stack());
    }

    private static Table<Shift> tasks(List<Shift> shifts) {
        return withFigures(new Table<>(shifts)
                .names("Task", shift -> Cell.code(shift.latest().name()))
                .key("name")
                .text("Scheduler", shift -> shift.latest().place())
                .key("scheduler")
                .field(
                        "nameBefore",
                        shift -> shift.before() == null ? null : shift.before().name()));
    }

    private static Table<Shift> schedulers(List<Shift> shifts) {
        return withFigures(new Table<>(shifts)
                .text("Scheduler", shift -> shift.latest().name())
                .key("name")
                .names("Created at", shift -> Cell.code(shift.latest().place()))
                .key("createdAt"));
    }

    private static Table<Shift> withFigures(Table<Shift> table) {
        table.text("Change", Shift::change).key("change");
        pair(table, "Skew p99", "skewP99Nanos", side -> p99(side.skew()));
        pair(table, "Run p99", "runP99Nanos", side -> p99(side.run()));
        pair(
                table,
                "Fires/s",
                "firesPerSecond",
                side -> Cell.of(side.firesPerSecond(), Units.decimal(side.firesPerSecond())));
        return table.drop("Created at", "Fires/s");
    }

    /** One column that reads {@code 16 ms -> 688 ms} and sorts by the later figure. The JSON has a key for each. */
    private static void pair(Table<Shift> table, String heading, String key, Function<Shift.Side, Cell> figure) {
        Function<Shift.@Nullable Side, Cell> cell = side -> side == null ? Cell.MISSING : figure.apply(side);
        table.figures(heading, shift -> {
                    Cell was = cell.apply(shift.before());
                    Cell now = cell.apply(shift.after());
                    return shift.before() == null || shift.after() == null
                            ? figure.apply(shift.latest())
                            : Cell.of(now.value(), was.text() + " -> " + now.text());
                })
                .field(key + "Before", shift -> cell.apply(shift.before()).value())
                .field(key, shift -> cell.apply(shift.after()).value());
    }
}
