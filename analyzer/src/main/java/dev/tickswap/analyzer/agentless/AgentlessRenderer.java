package dev.tickswap.analyzer.agentless;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tickswap.analyzer.agentless.AgentlessReport.Row;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Findings;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Grid;
import dev.tickswap.analyzer.html.Page;
import dev.tickswap.analyzer.render.FindingText;
import dev.tickswap.analyzer.render.Json;
import dev.tickswap.analyzer.render.ReportJson;
import dev.tickswap.analyzer.render.ReportPage;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.table.Table;
import dev.tickswap.analyzer.text.Clock;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reduced report as text, as JSON and as a page. */
public final class AgentlessRenderer {
    private static final String INDENT = "  ";
    private static final int SCREEN_LINES = 40;
    private static final int SCREEN_ROWS = 6;
    private static final int SCREEN_FINDINGS = 10;
    private static final String LEGEND = "Held is the time in which a task kept a thread for 50 ms or more without a"
            + " break. Overslept is the most by which a wait for the next timer exceeded its timeout.";

    private final AgentlessReport report;

    private record TaskRow(Row row, Holds.Task task) {}

    public AgentlessRenderer(AgentlessReport report) {
        this.report = report;
    }

    /** As many findings in detail as fit on one screen. */
    public String screen() {
        int details = Math.min(SCREEN_FINDINGS, report.found.size());
        while (details > 1 && screen(details).lines().count() > SCREEN_LINES) {
            details--;
        }
        return screen(details);
    }

    private String screen(int details) {
        List<Finding> findings = report.findings();
        StringBuilder listed = new StringBuilder();
        for (int i = 0; i < Math.min(SCREEN_FINDINGS, findings.size()); i++) {
            listed.append(i < details ? FindingText.brief(findings.get(i)) : FindingText.headline(findings.get(i)));
        }
        listed.append(more(findings, SCREEN_FINDINGS, "finding"));
        return Terminal.blocks(
                opening(),
                listed.toString(),
                coverage(),
                schedulerText(SCREEN_ROWS)
                        + Terminal.paragraph(INDENT, "Add --full for the tasks and all other details."));
    }

    /** The whole text, with {@code top} rows in each table. */
    public String text(int top) {
        List<TaskRow> tasks = taskRows();
        return Terminal.blocks(
                opening(),
                report.findings().stream().map(FindingText::whole).collect(Collectors.joining("\n")),
                coverage(),
                schedulerText(top) + (report.rows.isEmpty() ? "" : Terminal.paragraph(INDENT, LEGEND)),
                tasks.isEmpty() ? "" : tasks(first(tasks, top)).render(INDENT) + more(tasks, top, "task"),
                jvms(first(report.jvms, top)).render(INDENT) + more(report.jvms, top, "JVM"));
    }

    private String opening() {
        return Terminal.paragraph(report.title() + ": " + subtitle())
                + Terminal.paragraphs("Warning: ", report.warnings())
                + "\n"
                + Terminal.paragraph(String.join(" ", report.diagnosis()));
    }

    private String subtitle() {
        Jvm jvm = report.jvms.get(0);
        return Units.count(report.rows.size(), "scheduler") + " over " + Units.duration(report.durationNanos())
                + (report.jvms.size() > 1
                        ? ""
                        : " from " + Clock.moment(jvm.startNanos()) + ", Java " + jvm.javaVersion())
                + (report.focus.narrows() ? ", only " + report.focus.describe() : "");
    }

    private String coverage() {
        return Terminal.paragraph("Unseen: ", unseen());
    }

    private String unseen() {
        return Stream.of(
                        List.of("Such a recording cannot show " + AgentlessReport.NOT_SHOWN + "."),
                        report.limits(),
                        List.of(AgentlessReport.REMEDY))
                .flatMap(List::stream)
                .collect(Collectors.joining(" "));
    }

    private String schedulerText(int top) {
        return report.rows.isEmpty()
                ? ""
                : schedulers(first(report.rows, top)).render(INDENT) + more(report.rows, top, "scheduler");
    }

    private static <T> List<T> first(List<T> items, int most) {
        return items.subList(0, Math.min(most, items.size()));
    }

    private static String more(List<?> items, int shown, String noun) {
        return Terminal.more(INDENT, items.size(), shown, noun);
    }

    public String json() {
        ObjectNode root = Json.document();
        root.putPOJO("diagnosis", report.diagnosis()).put("durationNanos", report.durationNanos());
        root.putObject("coverage")
                .put("agent", false)
                .putPOJO("rulesChecked", AgentlessReport.RULES)
                .putPOJO(
                        "rulesNotChecked",
                        Findings.NAMES.stream()
                                .filter(rule -> !AgentlessReport.RULES.contains(rule))
                                .toList())
                .put("summary", unseen());
        root.putPOJO("schedulers", schedulers(report.rows).json())
                .putPOJO("jvms", jvms(report.jvms).json());
        ArrayNode findings = root.putArray("findings");
        report.found.forEach(finding -> ReportJson.finding(findings.addObject(), finding));
        root.putPOJO("warnings", report.warnings()).putPOJO("notes", List.of(LEGEND));
        return Json.write(root);
    }

    public String page() {
        List<Block> findings = List.of(
                new Block.Lead(report.diagnosis()),
                new Block.Notes(List.of(unseen())),
                Block.Cards.ofWarnings(report.warnings()),
                new Block.Cards(report.findings().stream().map(ReportPage::card).toList()));
        List<Page.Section> sections = List.of(
                new Page.Section("Findings", findings),
                new Page.Section("Schedulers", Grid.of(LEGEND, "The most held first", schedulers(report.rows))),
                new Page.Section(
                        "Tasks",
                        Grid.of("What held the schedulers' threads", "The longest in all first", tasks(taskRows()))),
                new Page.Section("JVMs", Grid.of("Each recording, with its pauses", "", jvms(report.jvms))));
        return new Page(report.title(), subtitle(), sections).html();
    }

    private Table<Row> schedulers(List<Row> rows) {
        Table<Row> table = new Table<>(rows)
                .text("Scheduler", row -> row.scheduler().name())
                .key("name")
                .text("Kind", row -> row.scheduler().kind())
                .key("kind")
                .count("Threads", row -> row.scheduler().threads())
                .key("threads")
                .duration("Held", row -> row.scheduler().heldNanos())
                .key("heldNanos")
                .names(
                        "Mostly by",
                        row -> row.scheduler().tasks().stream()
                                .findFirst()
                                .map(task -> code(task.worst().task()))
                                .orElse(Cell.MISSING))
                .figures("Overslept", row -> longest(row.scheduler().overslept()))
                .key("maxOversleptNanos")
                .names("Started at", row -> code(row.scheduler().site()))
                .key("startedAt")
                .field("source", Row::source)
                .field("alive", row -> row.scheduler().alive())
                .field(
                        "tasks",
                        row -> tasks(row.scheduler().tasks().stream()
                                        .map(task -> new TaskRow(row, task))
                                        .toList())
                                .json())
                .drop("Started at", "Kind");
        return report.jvms.size() == 1 ? table : table.text("Recording", Row::source);
    }

    private List<TaskRow> taskRows() {
        return report.rows.stream()
                .flatMap(row -> row.scheduler().tasks().stream().map(task -> new TaskRow(row, task)))
                .filter(row -> report.focus.matchesTask(row.task.worst().task()))
                .sorted(Comparator.comparingLong(row -> -row.task.held().totalNanos()))
                .toList();
    }

    private static Table<TaskRow> tasks(List<TaskRow> rows) {
        return new Table<>(rows)
                .names("Task", row -> code(row.task.worst().task()))
                .key("name")
                .text("Scheduler", row -> row.row.scheduler().name())
                .count("Holds", row -> row.task.held().count())
                .key("holds")
                .duration("Held", row -> row.task.held().totalNanos())
                .key("heldNanos")
                .duration("Longest", row -> row.task.held().longestNanos())
                .key("longestNanos")
                .text("Doing", row -> row.task.worst().activity())
                .key("activity")
                .names("At", row -> code(row.task.worst().place()))
                .key("frame")
                .drop("Doing", "Holds");
    }

    private static Table<Jvm> jvms(List<Jvm> jvms) {
        return new Table<>(jvms)
                .text("Recording", Jvm::source)
                .key("source")
                .text("Java", Jvm::javaVersion)
                .key("javaVersion")
                .duration("Length", Jvm::durationNanos)
                .key("durationNanos")
                .duration("Paused", Jvm::pausedNanos)
                .key("pauseNanos")
                .duration("In GC", jvm -> jvm.collections().totalNanos())
                .key("gcPauseNanos")
                .figures("Longest GC", jvm -> longest(jvm.collections()))
                .key("longestGcPauseNanos")
                .duration("Queue lock waits", jvm -> jvm.lockWaits().totalNanos())
                .key("lockWaitNanos")
                .field("pid", Jvm::pid)
                .field("start", jvm -> Clock.instant(jvm.startNanos()));
    }

    private static Cell code(String name) {
        return name.isEmpty() ? Cell.MISSING : Cell.code(name);
    }

    private static Cell longest(Spans spans) {
        return spans.count() == 0 ? Cell.MISSING : Cell.duration(spans.longestNanos());
    }
}
