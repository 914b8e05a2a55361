package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.Cause;
import dev.tickswap.analyzer.analysis.Causes;
import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.Jvm;
import dev.tickswap.analyzer.analysis.LateFire;
import dev.tickswap.analyzer.analysis.SchedulerSummary;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.text.Names;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A report for the terminal: the diagnosis and the findings first, then the figures behind them. */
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
        out.append(Terminal.paragraph("", title()));
        first(report.warnings(), "warning", warning -> out.append(Terminal.paragraph("Warning: ", warning)));
        report.diagnosis().forEach(paragraph -> out.append('\n').append(Terminal.paragraph("", paragraph)));
        report.findings().stream()
                .collect(Collectors.groupingBy(
                        finding -> List.of(finding.severity(), finding.rule()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(like -> first(like, like.get(0).rule() + " finding", this::finding));
        if (analysis.jvms().size() > 1) {
            jvms();
        }
        if (analysis.schedulers().size() > 1) {
            heading("All schedulers");
            out.append(FiguresText.render(analysis.overall()));
        }
        first(inOrderOfInterest(), "scheduler", this::scheduler);
        worstFires();
        if (!analysis.notes().isEmpty()) {
            heading("Notes");
            analysis.notes().forEach(note -> out.append(Terminal.paragraph(INDENT + "- ", note)));
        }
        return out.toString();
    }

    private String title() {
        long schedulers = analysis.schedulers().stream()
                .mapToLong(SchedulerSummary::instances)
                .sum();
        String span = Units.count(schedulers, "scheduler") + " over " + Units.duration(analysis.durationNanos());
        if (analysis.jvms().size() > 1) {
            long hosts = analysis.jvms().stream().map(Jvm::host).distinct().count();
            return Units.count(analysis.jvms().size(), "JVM") + " on " + Units.count(hosts, "host") + ": " + span;
        }
        Jvm jvm = analysis.jvms().get(0);
        return "%s: %s, %s, Java %s%s"
                .formatted(
                        jvm.source(),
                        span,
                        jvm.label(),
                        jvm.javaVersion(),
                        jvm.collector().equals(Event.UNKNOWN) ? "" : ", " + jvm.collector());
    }

    private void finding(Finding finding) {
        heading(finding.severity().label().toUpperCase(Locale.ROOT) + " " + finding.rule());
        out.append(Terminal.paragraph(INDENT, finding.message()));
        out.append(Terminal.paragraph(INDENT + "-> ", finding.advice()));
    }

    private void jvms() {
        heading("JVMs, worst first");
        Table table = new Table("JVM", ">fired", ">skew p50", ">p99", ">max", ">paused", "tail's cause", "recording");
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
                        mainCause(jvm.tail().causes()),
                        jvm.source()));
    }

    /** Those with a finding first, then the busiest. */
    private List<SchedulerSummary> inOrderOfInterest() {
        Set<String> named = report.findings().stream().map(Finding::scheduler).collect(Collectors.toSet());
        return analysis.schedulers().stream()
                .sorted(Comparator.comparing(scheduler -> !named.contains(scheduler.name())))
                .toList();
    }

    private void scheduler(SchedulerSummary scheduler) {
        heading((scheduler.isTimer() ? "Timer " : "Executor ") + Names.quoted(scheduler.name()));
        String states = scheduler.states().entrySet().stream()
                .map(state -> (scheduler.instances() > 1 ? Units.count(state.getValue()) + " " : "") + state.getKey())
                .collect(Collectors.joining(", "));
        out.append(FiguresText.line(
                "Created",
                (scheduler.createdAt().equals(Event.UNKNOWN) ? "at an unknown site" : "at " + scheduler.createdAt())
                        + older(scheduler) + "; state: " + states));
        out.append(FiguresText.line("Engine", engine(scheduler.setup())));
        out.append(FiguresText.render(scheduler.figures()));
        if (!scheduler.tasks().isEmpty()) {
            out.append('\n');
            tasks(scheduler);
        }
    }

    private static String older(SchedulerSummary scheduler) {
        long older = scheduler.createdBeforeRecording();
        return older == 0
                ? ""
                : ", " + (older == scheduler.instances() ? "" : Units.count(older) + " ") + "before the recording";
    }

    private static String engine(Setup setup) {
        List<String> parts = new ArrayList<>(List.of(setup.engine()));
        if (setup.slots() != null) {
            parts.add("tick=" + Units.duration(setup.tickNanos()).replace(" ", ""));
            parts.add("slots=" + setup.slots());
        }
        parts.add("wake=" + setup.wake());
        parts.add("cancel=" + setup.cancel());
        return String.join(", ", parts)
                + (setup.gotRequestedEngine() ? "" : "; not " + setup.requestedEngine() + ": " + setup.engineReason());
    }

    private void tasks(SchedulerSummary scheduler) {
        String about = scheduler.figures().estimated() ? FiguresText.ABOUT : "";
        Table table = new Table("task", ">fired", ">cancelled", ">skew p50", ">p99", ">max", ">run max", "main cause");
        table(
                table,
                scheduler.tasks(),
                "task",
                task -> table.row(
                        Names.brief(task.name()),
                        about + Units.count(task.fired()),
                        about + Units.count(task.cancelled()),
                        FiguresText.estimate(task.skew(), task.skew().p50Nanos()),
                        FiguresText.estimate(task.skew(), task.skew().p99Nanos()),
                        FiguresText.estimate(task.skew(), task.skew().maxNanos()),
                        FiguresText.estimate(task.run(), task.run().maxNanos()),
                        mainCause(task.causes())));
    }

    private static String mainCause(Causes causes) {
        return causes.totalNanos() == 0 ? "-" : causes.main().label() + " " + causes.share(causes.main());
    }

    private void worstFires() {
        Figures overall = analysis.overall();
        if (overall.worstFires().isEmpty()) {
            return;
        }
        heading(overall.estimated() ? "Worst fires in the sample" : "Worst fires");
        Table table = new Table(">late", ">at", "task", "scheduler", "main cause");
        for (LateFire fire : overall.worstFires().stream().limit(top).toList()) {
            String blocker = fire.blockedBy();
            table.row(
                    Units.duration(fire.skewNanos()),
                    Units.duration(fire.offsetNanos()),
                    Names.brief(fire.task()),
                    Names.clipped(fire.scheduler() + (analysis.jvms().size() > 1 ? " at " + fire.host() : "")),
                    mainCause(fire.causes())
                            + (blocker != null && fire.causes().main() == Cause.BUSY_WORKER
                                    ? ": " + Names.brief(blocker)
                                    : ""));
        }
        out.append(table.render(INDENT));
    }

    private void heading(String text) {
        out.append('\n').append(Terminal.safe(text)).append('\n');
    }

    private <T> void table(Table table, List<T> items, String noun, Consumer<T> row) {
        items.stream().limit(top).forEach(row);
        out.append(table.render(INDENT));
        more(INDENT, items.size(), noun);
    }

    private <T> void first(List<T> items, String noun, Consumer<T> writer) {
        items.stream().limit(top).forEach(writer);
        more("\n", items.size(), noun);
    }

    private void more(String lead, int size, String noun) {
        if (size > top) {
            out.append(
                    lead + "... and " + Units.count(size - top, "more " + noun) + "; --top " + size + " shows all\n");
        }
    }
}
