package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.queue.EngineChange;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.task.Period;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The whole report for the terminal: the diagnosis and the findings first, then the figures behind them. */
public final class ReportText {
    private static final String INDENT = FiguresText.INDENT;

    private final StringBuilder out = new StringBuilder();
    private final Report report;
    private final Analysis analysis;
    private final int top;

    private ReportText(Report report, int top) {
        this.report = report;
        this.analysis = report.analysis();
        this.top = top;
    }

    /** {@code top} is the most entries that any list shows. */
    public static String render(Report report, int top) {
        return new ReportText(report, top).render();
    }

    private String render() {
        out.append(ReportHeader.title(analysis));
        first(report.warnings(), "warning", warning -> out.append(Terminal.paragraph("Warning: ", warning)));
        report.diagnosis().forEach(paragraph -> out.append('\n').append(Terminal.paragraph("", paragraph)));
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
            analysis.notes().forEach(note -> out.append(Terminal.paragraph(INDENT + "- ", note)));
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
            heading("Executors and Timers, which engines change and gates measure");
            out.append(FiguresText.render(analysis.overall(), true));
        }
    }

    private void jvms() {
        heading("JVMs, worst first");
        Table table = new Table("JVM", ">fired", ">skew p50", ">p99", ">max", ">paused", "tail's cause", "recording")
                .drop("skew p50", "paused", "recording", "fired", "tail's cause");
        List<Jvm> jvms = new ArrayList<>(analysis.jvms());
        jvms.sort(Comparator.comparingLong(jvm -> -jvm.skew().p99Nanos()));
        table(
                table,
                jvms,
                "JVM",
                jvm -> table.row(
                        Names.clipped(jvm.label()),
                        Units.count(jvm.totals().fired()),
                        FiguresText.estimate(jvm.skew(), jvm.skew().p50Nanos()),
                        FiguresText.estimate(jvm.skew(), jvm.skew().p99Nanos()),
                        Units.duration(jvm.skew().maxNanos()),
                        Units.duration(jvm.pauses().totalNanos()),
                        FiguresText.mainCause(jvm.tail().causes()),
                        jvm.source()));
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
                    "Engine", EngineText.whole(entry) + (several ? "; " + EngineText.when(entry, scheduler) : "")));
            out.append(FiguresText.render(entry.figures(), entry.current()));
            if (!entry.tasks().isEmpty()) {
                out.append('\n');
                tasks(entry);
            }
        }
    }

    private static String kind(SchedulerSummary scheduler) {
        if (!scheduler.swappable()) {
            return "Scheduler (" + scheduler.kind() + ")";
        }
        return scheduler.isTimer() ? "Timer" : "Executor";
    }

    private static String older(SchedulerSummary scheduler) {
        long older = scheduler.createdBeforeRecording();
        return older == 0
                ? ""
                : ", " + (older == scheduler.instances() ? "" : Units.count(older) + " ") + "before the recording";
    }

    private void tasks(SchedulerSummary scheduler) {
        String about = scheduler.figures().estimated() ? FiguresText.ABOUT : "";
        List<String> headings = new ArrayList<>(
                List.of("task", ">fired", ">cancelled", ">skew p50", ">p99", ">max", ">run max", "main cause"));
        boolean periodic = scheduler.tasks().stream().limit(top).anyMatch(task -> task.period() != null);
        if (periodic) {
            headings.addAll(List.of(">period", ">real"));
        }
        Table table = new Table(headings.toArray(String[]::new))
                .drop("cancelled", "skew p50", "main cause", "run max", "fired");
        if (periodic) {
            table.drop("period", "real");
        }
        table(table, scheduler.tasks(), "task", task -> {
            List<String> cells = new ArrayList<>(List.of(
                    Names.brief(task.name()),
                    fired(task, about),
                    about + Units.count(task.cancelled()),
                    FiguresText.estimate(task.skew(), task.skew().p50Nanos()),
                    FiguresText.estimate(task.skew(), task.skew().p99Nanos()),
                    FiguresText.max(task.skew(), true),
                    FiguresText.max(task.run(), true),
                    FiguresText.mainCause(task.causes(), task.outsideSample().causes())));
            Period period = task.period();
            if (periodic) {
                cells.add(period == null ? "-" : Units.duration(period.askedNanos()));
                cells.add(period == null ? "-" : Units.duration(period.realNanos()));
            }
            table.row(cells.toArray(String[]::new));
        });
    }

    /** A task that is not in the sample is known to have fired at least as often as it was kept beside it. */
    private static String fired(TaskSummary task, String about) {
        long seen = task.outsideSample().fires();
        return task.fired() == 0 && seen > 0 ? ">=" + Units.count(seen) : about + Units.count(task.fired());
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
        Table table = new Table(">late", ">at", "task", "scheduler", "main cause").drop("at", "scheduler");
        for (LateFire fire : overall.worstFires().stream().limit(top).toList()) {
            String blocker = fire.blockedBy();
            table.row(
                    Units.duration(fire.skewNanos()),
                    Units.duration(fire.offsetNanos()),
                    Names.brief(fire.task()),
                    Names.clipped(fire.scheduler() + (analysis.jvms().size() > 1 ? " at " + fire.jvm() : "")),
                    FiguresText.mainCause(fire.causes())
                            + (blocker != null && fire.causes().main() == Cause.BUSY_WORKER
                                    ? ": " + Names.brief(blocker)
                                    : ""));
        }
        out.append(table.render(INDENT));
    }

    private void heading(String text) {
        out.append('\n').append(Terminal.paragraph("", text));
    }

    private <T> void table(Table table, List<T> items, String noun, Consumer<T> row) {
        items.stream().limit(top).forEach(row);
        out.append(table.render(INDENT));
        more(INDENT, items.size(), noun);
    }

    private <T> void first(List<T> items, String noun, Consumer<T> writer) {
        items.stream().limit(top).forEach(writer);
        out.append(items.size() > top ? "\n" : "");
        more("", items.size(), noun);
    }

    private void more(String lead, int size, String noun) {
        if (size > top) {
            out.append(Terminal.paragraph(
                    lead, "... and " + Units.count(size - top, "more " + noun) + "; --top " + size + " shows all"));
        }
    }
}
