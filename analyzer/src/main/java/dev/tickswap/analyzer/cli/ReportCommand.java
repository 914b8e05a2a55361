package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.analysis.Figures;
import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Findings;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.findings.Severity;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.render.ReportJson;
import dev.tickswap.analyzer.render.ReportPage;
import dev.tickswap.analyzer.render.ReportText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Says how late timers ran, why, and what to do.")
final class ReportCommand implements Callable<Integer> {
    private static final FailIf<Report> GATES = new FailIf<Report>()
            .duration("skew.p50", overall(figures -> figures.skew().p50Nanos()))
            .duration("skew.p99", overall(figures -> figures.skew().p99Nanos()))
            .duration("skew.p999", overall(figures -> figures.skew().p999Nanos()))
            .duration("skew.max", overall(figures -> figures.skew().maxNanos()))
            .duration("run.p99", overall(figures -> figures.run().p99Nanos()))
            .duration("run.max", overall(figures -> figures.run().maxNanos()))
            .duration("cascade.total", overall(figures -> figures.cascade().totalNanos()))
            .duration("cascade.p99", overall(figures -> figures.cascade().time().p99Nanos()))
            .duration("cascade.max", overall(figures -> figures.cascade().time().maxNanos()))
            .duration("cpu", report -> Stream.of(report.analysis().cpuNanos()))
            .duration("gc.pause", report -> Stream.of(report.analysis().pauses().gcNanos()))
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
                    report -> report.findings().stream().map(Finding::rule))
            .scale(
                    "severity",
                    Stream.of(Severity.values()).map(Severity::label).toList(),
                    report -> report.findings().stream()
                            .map(finding -> finding.severity().label()));

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A recording, plain or gzipped, or a folder of them. Several JVMs are merged.")
    private final List<Path> paths = new ArrayList<>();

    @Mixin
    private final Output output = new Output();

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many schedulers, tasks, fires and JVMs the text lists. Default: ${DEFAULT-VALUE}.")
    private int top = 8;

    @Option(
            names = "--fail-if",
            paramLabel = "EXPR",
            description =
                    "Exit with 1 if this holds, such as 'skew.p99>5ms', finding=timer-died or 'severity>=warning'. May be repeated.")
    private final List<String> failIf = new ArrayList<>();

    @Override
    public Integer call() {
        if (top < 1) {
            throw new ParameterException(command.commandLine(), "--top must be 1 or more");
        }
        FailIf.Gate<Report> gate = GATES.parse(command.commandLine(), failIf);
        output.check();
        Recordings recordings = Recordings.find(paths);
        Report report;
        try (Progress progress = Progress.ofBytes("Reading", recordings.sizeBytes())) {
            report = Report.read(recordings, Focus.ALL, progress);
        }
        // The text has the warnings too, so that a saved report is never taken for complete.
        if (!output.isTextOnTerminal()) {
            output.warn(report.warnings());
        }
        output.write(
                switch (output.format()) {
                    case TEXT -> ReportText.render(report, top);
                    case JSON -> ReportJson.render(report);
                    case HTML -> ReportPage.render(report);
                });
        return gate.exitStatus(report);
    }

    private static Function<Report, Stream<? extends Number>> overall(ToLongFunction<Figures> figure) {
        return report -> Stream.of(figure.applyAsLong(report.analysis().overall()));
    }
}
