package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.UnusableInputException;
import dev.tickswap.analyzer.agentless.AgentlessRenderer;
import dev.tickswap.analyzer.agentless.AgentlessReport;
import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.baseline.Diff;
import dev.tickswap.analyzer.findings.Finding;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.render.DiffRenderer;
import dev.tickswap.analyzer.render.ReportJson;
import dev.tickswap.analyzer.render.ReportPage;
import dev.tickswap.analyzer.render.ReportScreen;
import dev.tickswap.analyzer.render.ReportText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Says how late timers ran, why, and what to do.")
final class ReportCommand extends Subcommand {
    private static final int DEFAULT_TOP = 8;

    @Parameters(
            paramLabel = "PATH",
            arity = "0..*",
            description = "A recording, plain or gzipped, or a folder of them. Several JVMs are merged.")
    private final List<Path> paths = new ArrayList<>();

    @Mixin
    private final LiveInput live = new LiveInput();

    @Mixin
    private final Output output = new Output();

    @Mixin
    private final StretchOptions stretch = new StretchOptions();

    @Mixin
    private final ReportScope scope = new ReportScope();

    @Option(
            names = "--full",
            description = "Print the whole text, with each scheduler's tasks and the worst fires. Default: one screen.")
    private boolean full;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "How many schedulers, tasks, fires and JVMs the whole text lists; implies --full. Default: "
                    + DEFAULT_TOP + ".")
    private @Nullable Integer top;

    @Option(
            names = "--scheduler",
            paramLabel = "TEXT",
            description = "Only the schedulers with this in their name or creation site: figures, findings and gates.")
    private @Nullable String scheduler;

    @Option(names = "--task", paramLabel = "TEXT", description = "Likewise, only the tasks with this in their name.")
    private @Nullable String task;

    @Option(
            names = "--fail-if",
            paramLabel = "EXPR",
            description =
                    "Exit with 1 if this holds, such as 'skew.p99>5ms', finding=timer-died or 'severity>=warning'. May be repeated.")
    private final List<String> failIf = new ArrayList<>();

    @Option(
            names = "--baseline",
            paramLabel = "OLD",
            description =
                    "Say what changed since this recording or folder. Gates on findings count only what is new or worse.")
    private @Nullable Path baseline;

    @Override
    public Integer call() throws IOException {
        require(top == null || top >= 1, "--top must be 1 or more");
        FailIf.Gate<Report> gate = ReportGates.NAMES.parse(spec.commandLine(), failIf);
        Focus focus = new Focus(filter("--scheduler", scheduler), filter("--task", task), scope.kinds());
        Predicate<Finding> ignored = scope.ignored();
        output.check();
        if (baseline != null) {
            // Read first, so that a wrong baseline is not found only after a live recording.
            Report before = baseline(baseline, focus);
            return live.run(
                    spec.commandLine(),
                    paths,
                    found -> diff(new Diff(before, side(stretch.narrow(found), focus)), gate, ignored));
        }
        return live.run(spec.commandLine(), paths, found -> report(stretch.narrow(found), focus, gate, ignored));
    }

    private int report(Recordings recordings, Focus focus, FailIf.Gate<Report> gate, Predicate<Finding> ignored) {
        Report report;
        try {
            report = read(recordings, focus);
        } catch (UnusableInputException e) {
            if (recordings.all().stream().anyMatch(Recording::hasShownAgent)) {
                throw e;
            }
            return reportWithoutAgent(recordings, focus, ignored);
        }
        warn(report.warnings());
        output.write(report, text(ReportScreen::render, ReportText::render), ReportJson::render, ReportPage::render);
        return gate.exitStatus(report.without(ignored));
    }

    private int diff(Diff diff, FailIf.Gate<Report> gate, Predicate<Finding> ignored) {
        warn(diff.allWarnings());
        output.write(
                new DiffRenderer(diff),
                text(DiffRenderer::screen, DiffRenderer::text),
                DiffRenderer::json,
                DiffRenderer::page);
        return gate.exitStatus(diff.after().without(ignored).only(diff::isNewOrWorse));
    }

    private static Report read(Recordings recordings, Focus focus) {
        return Progress.reading(recordings.sizeBytes(), progress -> Report.read(recordings, focus, progress));
    }

    /** One side of a comparison with a baseline. */
    private static Report side(Recordings recordings, Focus focus) {
        try {
            return read(recordings, focus);
        } catch (UnusableInputException e) {
            throw recordings.all().stream().anyMatch(Recording::hasShownAgent)
                    ? e
                    : new UnusableInputException("both sides need the agent's events, but " + e.getMessage(), e);
        }
    }

    private static Report baseline(Path path, Focus focus) {
        try {
            return side(Recordings.find(List.of(path)), focus);
        } catch (UnusableInputException e) {
            throw new UnusableInputException("--baseline: " + e.getMessage(), e);
        }
    }

    private int reportWithoutAgent(Recordings recordings, Focus focus, Predicate<Finding> ignored) {
        AgentlessReport report;
        try (Progress progress = Progress.ofBytes("Reading threads", recordings.sizeBytes())) {
            report = AgentlessReport.read(recordings, focus, progress);
        }
        warn(report.warnings());
        output.write(
                new AgentlessRenderer(report),
                text(AgentlessRenderer::screen, AgentlessRenderer::text),
                AgentlessRenderer::json,
                AgentlessRenderer::page);
        report.ignore(ignored);
        return ReportGates.WITHOUT_AGENT.parse(spec.commandLine(), failIf).exitStatus(report);
    }

    /** Blank text, as from a variable that a build forgot to set, would match everything. */
    private static String filter(String option, @Nullable String text) {
        require(text == null || !text.isBlank(), option + " needs some text to match");
        return text == null ? "" : text;
    }

    /** The text has the warnings too, so that a saved report is never taken for complete. */
    private void warn(List<String> warnings) {
        if (!output.isTextOnTerminal()) {
            output.warn(warnings);
        }
    }

    private <T> Function<T, String> text(Function<T, String> screen, BiFunction<T, Integer, String> whole) {
        return full || top != null ? report -> whole.apply(report, top == null ? DEFAULT_TOP : top) : screen;
    }
}
