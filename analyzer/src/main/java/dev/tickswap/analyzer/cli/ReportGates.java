package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.agentless.AgentlessReport;
import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.scheduler.Figures;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Findings;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The names of {@code report --fail-if}. A count of 0 is a figure like any other. A percentile of no values is not,
 * and a gate on it must not pass.
 */
final class ReportGates {
    private static final String NO_COLLECTOR = "the JDK's collector events were not recorded";
    private static final List<String> SEVERITIES =
            Stream.of(Severity.values()).map(Severity::label).toList();

    static final FailIf<Report> NAMES = new FailIf<Report>()
            .duration("skew.p50", percentile(Figures::skew, Distribution::p50Nanos))
            .duration("skew.p99", percentile(Figures::skew, Distribution::p99Nanos))
            .duration("skew.p999", percentile(Figures::skew, Distribution::p999Nanos))
            .duration("skew.max", maximum(Figures::skew))
            .duration("run.p99", percentile(Figures::run, Distribution::p99Nanos))
            .duration("run.max", maximum(Figures::run))
            .duration("call.cost", ReportGates::callCost)
            .duration("cascade.total", overall(figures -> figures.cascade().totalNanos()))
            .duration("cascade.p99", cascades(Distribution::p99Nanos))
            .duration("cascade.max", cascades(Distribution::maxNanos))
            .duration("cpu", ReportGates::cpu)
            .duration("gc.pause", ReportGates::gcPause)
            .number("cascade.count", overall(figures -> figures.cascade().count()))
            .number("cascade.moved", overall(figures -> figures.cascade().moved()))
            .number("queue.peak", overall(figures -> figures.queue().peak()))
            .number("queue.cancelled", overall(figures -> figures.queue().peakCancelled()))
            .number("added", overall(figures -> figures.totals().added()))
            .number("fired", overall(figures -> figures.totals().fired()))
            .number("cancelled", overall(figures -> figures.totals().cancelled()))
            .number("failed", overall(figures -> figures.totals().failed()))
            .number("rejected", overall(figures -> figures.totals().rejected()))
            .number("wakeups", overall(figures -> figures.totals().wakeups()))
            .number("warnings", report -> Stream.of(report.warnings().size()))
            .choice(
                    "finding",
                    Findings.NAMES,
                    report -> report.everyFinding().stream().map(Finding::rule))
            .scale("severity", SEVERITIES, report -> severities(report.everyFinding()));

    /** For expressions that {@link #NAMES} has accepted. One on a figure or rule that is not here must not pass. */
    static final FailIf<AgentlessReport> WITHOUT_AGENT = new FailIf<AgentlessReport>(
                    "the recording was made without the agent")
            .duration(
                    "gc.pause",
                    report -> measured(
                            report.gcPauseNanos().isPresent(),
                            report.gcPauseNanos().orElse(0),
                            NO_COLLECTOR))
            .number("warnings", report -> Stream.of(report.warnings().size()))
            .choice(
                    "finding",
                    AgentlessReport.RULES,
                    report -> report.findings().stream().map(Finding::rule))
            .scale("severity", SEVERITIES, report -> severities(report.findings()));

    private ReportGates() {}

    private static Stream<String> severities(List<Finding> findings) {
        return findings.stream().map(finding -> finding.severity().label());
    }

    private static Function<Report, Stream<? extends Number>> overall(ToLongFunction<Figures> figure) {
        return report -> Stream.of(figure.applyAsLong(report.analysis().allKinds()));
    }

    private static Function<Report, Stream<? extends Number>> percentile(
            Function<Figures, Distribution> of, ToLongFunction<Distribution> figure) {
        return report -> {
            Distribution values = of.apply(report.analysis().allKinds());
            return measured(values.count() > 0, figure.applyAsLong(values), noFires(report.analysis()));
        };
    }

    /** A maximum can be known from outside the sample. */
    private static Function<Report, Stream<? extends Number>> maximum(Function<Figures, Distribution> of) {
        return report -> {
            Distribution values = of.apply(report.analysis().allKinds());
            return measured(values.count() > 0 || values.maxNanos() > 0, values.maxNanos(), noFires(report.analysis()));
        };
    }

    /** Timers that fire without any cascade are the best result, not a missing one. */
    private static Function<Report, Stream<? extends Number>> cascades(ToLongFunction<Distribution> figure) {
        return report -> {
            Figures overall = report.analysis().allKinds();
            return measured(
                    overall.cascade().count() > 0 || overall.inRecording().fired() > 0,
                    figure.applyAsLong(overall.cascade().time()),
                    noFires(report.analysis()));
        };
    }

    private static String noFires(Analysis analysis) {
        Figures overall = analysis.allKinds();
        if (overall.inRecording().fired() > 0 || overall.outsideSample().fires() > 0) {
            return overall.estimated()
                    ? "no fire is in the sample; record with sample=1"
                    : "no run of a task was recorded to its end";
        }
        if (analysis.focus().narrows()) {
            return "no timer fired among the " + analysis.focus().describe()
                    + (overall.estimated() ? ", in the sample" : "");
        }
        return "no timer fired during the recording";
    }

    private static Stream<? extends Number> callCost(Report report) {
        Figures overall = report.analysis().allKinds();
        return measured(
                overall.callCost().calls() > 0,
                overall.callCost().perCallNanos(),
                "the recording has no timed call of schedule or cancel");
    }

    private static Stream<? extends Number> cpu(Report report) {
        long nanos = report.analysis().cpuNanos();
        return measured(nanos > 0, nanos, "the recording has no CPU time of the process");
    }

    private static Stream<? extends Number> gcPause(Report report) {
        Analysis analysis = report.analysis();
        boolean recorded = analysis.pauses().gcCount() > 0
                || analysis.jvms().stream().anyMatch(jvm -> !jvm.collector().equals(Event.UNKNOWN));
        return measured(recorded, analysis.pauses().gcNanos(), NO_COLLECTOR);
    }

    private static Stream<? extends Number> measured(boolean known, long figure, String whyNot) {
        if (!known) {
            throw new FailIf.NothingToMeasure(whyNot);
        }
        return Stream.of(figure);
    }
}
