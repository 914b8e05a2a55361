package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The whole report for the terminal: the diagnosis and the findings first, then the figures behind them. */
public final class ReportText {
    private static final String INDENT = FiguresText.INDENT;

    private final StringBuilder out = new StringBuilder();
    private final Report report;
    private final Analysis analysis;
    private final ReportTables tables;
    private final int top;

    private ReportText(Report report, int top) {
        this.report = report;
        this.analysis = report.analysis();
        this.tables = new ReportTables(analysis);
        this.top = top;
    }

    /** {@code top} is the most entries that any list shows. */
    public static String render(Report report, int top) {
        return new ReportText(report, top).render();
    }

    private String render() {
        out.append(ReportHeader.title(report));
        first(report.warnings(), "warning", warning -> out.append(Terminal.paragraph("Warning: ", warning)));
        report.diagnosis().forEach(paragraph -> out.append('\n').append(Terminal.paragraph(paragraph)));
        report.findings().stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(finding.severity(), finding.rule()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(like -> first(like, like.get(0).rule() + " finding", this::finding));
        unseen();
        if (analysis.jvms().size() > 1) {
            jvms();
        }
        totals();
        first(inOrderOfInterest(), "scheduler", this::scheduler);
        worstFires();
        if (!analysis.notes().isEmpty()) {
            heading("Notes");
            out.append(Terminal.paragraphs(INDENT + "- ", analysis.notes()));
        }
        return out.toString();
    }

    private void finding(Finding finding) {
        out.append('\n').append(FindingText.whole(finding));
    }

    private void unseen() {
        boolean old = analysis.jvms().stream().anyMatch(Jvm::isFormat1);
        if (!analysis.unseen().isEmpty()) {
            heading("Unseen: timers that are in use and not in the recording");
            analysis.unseen()
                    .forEach(one -> out.append(Terminal.paragraph(INDENT + "- ", one.name() + ": " + one.evidence())));
        } else if (old) {
            heading("Unseen: " + ReportHeader.FORMAT_1);
        }
    }

    private void totals() {
        if (analysis.entries().size() > 1) {
            heading("All schedulers");
            out.append(FiguresText.render(analysis.allKinds(), true));
        }
        long swappable = analysis.schedulers().stream()
                .filter(SchedulerSummary::swappable)
                .count();
        if (!analysis.focus().narrows()
                && swappable > 0
                && swappable < analysis.schedulers().size()) {
            heading("Executors and Timers, which engines change");
            out.append(FiguresText.render(analysis.overall(), true));
        }
    }

    private void jvms() {
        heading("JVMs, worst first");
        out.append(tables.jvms(top)
                .text("recording", Jvm::source)
                .only("JVM", "fired", "skew p50", "skew p99", "skew max", "paused", "tail's cause", "recording")
                .drop("skew p50", "paused", "recording", "fired", "tail's cause")
                .render(INDENT));
        more(INDENT, analysis.jvms().size(), "JVM");
    }

    /** Those with a finding first, then the busiest. */
    private List<SchedulerSummary> inOrderOfInterest() {
        Set<String> named =
                report.everyFinding().stream().map(Finding::scheduler).collect(Collectors.toSet());
        return analysis.schedulers().stream()
                .sorted(Comparator.comparing(scheduler -> !named.contains(scheduler.name())))
                .toList();
    }

    private void scheduler(SchedulerSummary scheduler) {
        heading(kind(scheduler) + " " + Names.quoted(scheduler.name()));
        String states = scheduler.states().entrySet().stream()
                .map(state -> (scheduler.instances() > 1 ? Units.count(state.getValue()) + " " : "") + state.getKey())
                .collect(Collectors.joining(", "));
        out.append(FiguresText.line(
                "Created",
                (scheduler.createdAt().equals(Event.UNKNOWN) ? "at an unknown site" : "at " + scheduler.createdAt())
                        + older(scheduler) + "; state: " + states));
        List<EngineChange> changes = scheduler.changes();
        changes.stream()
                .limit(top)
                .forEach(change -> out.append(FiguresText.line("Changed", EngineText.change(change))));
        more(INDENT, changes.size(), "change");
        boolean several = scheduler.engines().size() > 1;
        for (SchedulerSummary entry : scheduler.engines()) {
            out.append(several ? "\n" : "");
            out.append(FiguresText.line(
                    "Engine",
                    EngineText.whole(entry) + (several ? "; " + EngineText.when(entry, scheduler, analysis) : "")));
            out.append(FiguresText.render(entry.figures(), entry.current()));
            if (!entry.tasks().isEmpty()) {
                out.append('\n');
                tasks(entry);
            }
        }
        waiting(scheduler);
    }

    private void waiting(SchedulerSummary scheduler) {
        List<ReportTables.Waiting> all = ReportTables.Waiting.of(scheduler).toList();
        if (all.isEmpty()) {
            return;
        }
        out.append('\n')
                .append(ReportTables.waitingTasks(all.stream().limit(top).toList())
                        .only("waiting task", "queued", "period", "due in", "as last seen at")
                        .withoutEmptyColumns()
                        .render(INDENT));
        more(INDENT, all.size(), "waiting task");
        if (all.stream().anyMatch(one -> one.tasks().sampled())) {
            out.append(
                    Terminal.paragraph(
                            INDENT,
                            "These are estimates from a sample of the queue, which can miss a rare task. 'tickswap tasks PID' lists all."));
        }
    }

    private static String kind(SchedulerSummary scheduler) {
        if (!scheduler.swappable()) {
            return "Scheduler (" + scheduler.kind() + ")";
        }
        return scheduler.kind() == SchedulerKind.TIMER ? "Timer" : "Executor";
    }

    private static String older(SchedulerSummary scheduler) {
        long older = scheduler.createdBeforeRecording();
        return older == 0
                ? ""
                : ", " + (older == scheduler.instances() ? "" : Units.count(older) + " ") + "before the recording";
    }

    private void tasks(SchedulerSummary scheduler) {
        out.append(tables.tasks(ReportTables.Task.of(scheduler).limit(top).toList())
                .figures("period", task -> askedPeriod(task.summary().period()))
                .only(
                        "task",
                        "fired",
                        "cancelled",
                        "skew p50",
                        "skew p99",
                        "skew max",
                        "run max",
                        "main cause",
                        "period",
                        "real period")
                .withoutEmptyColumns()
                .drop("cancelled", "skew p50", "main cause", "run max", "fired", "period", "real period")
                .render(INDENT));
        more(INDENT, scheduler.tasks().size(), "task");
    }

    private static Cell askedPeriod(@Nullable Period period) {
        return period == null ? Cell.MISSING : Cell.duration(period.askedNanos());
    }

    private void worstFires() {
        Figures overall = analysis.allKinds();
        if (overall.worstFires().isEmpty()) {
            return;
        }
        heading(
                overall.estimated() && analysis.jvms().stream().anyMatch(Jvm::isFormat1)
                        ? "Worst fires in the sample"
                        : "Worst fires");
        out.append(tables.worstFires(top)
                .only("skew", "at", "task", "scheduler", "JVM", "main cause", "behind")
                .withoutEmptyColumns()
                .drop("at", "scheduler", "JVM")
                .render(INDENT));
    }

    private void heading(String text) {
        out.append('\n').append(Terminal.paragraph(text));
    }

    private <T> void first(List<T> items, String noun, Consumer<T> writer) {
        items.stream().limit(top).forEach(writer);
        out.append(items.size() > top ? "\n" : "");
        more("", items.size(), noun);
    }

    private void more(String lead, int size, String noun) {
        out.append(Terminal.more(lead, size, top, noun));
    }
}
