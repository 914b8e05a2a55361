package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.jvm.Jvm;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.event.Event;

/** What both forms of the text say about the recording itself. */
final class ReportHeader {
    /** Stands where a newer recording would list what is unseen. */
    static final String FORMAT_1 = "not known; an older agent recorded only executors and Timers.";

    private ReportHeader() {}

    static String title(Report report) {
        Analysis analysis = report.analysis();
        return Terminal.paragraph(subject(analysis))
                + (analysis.focus().narrows()
                        ? Terminal.paragraph("Only " + analysis.focus().describe() + ".")
                        : "")
                + Terminal.paragraph(report.coverage().statement());
    }

    private static String subject(Analysis analysis) {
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
}
