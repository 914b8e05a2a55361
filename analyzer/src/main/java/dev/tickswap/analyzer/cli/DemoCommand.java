package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.ab.Allowance;
import dev.tickswap.analyzer.ab.ArmOptions;
import dev.tickswap.analyzer.ab.Experiment;
import dev.tickswap.analyzer.ab.OutputFolder;
import dev.tickswap.analyzer.ab.ToolOptions;
import dev.tickswap.analyzer.ab.Workload;
import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparer;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.render.ComparisonPage;
import dev.tickswap.analyzer.render.ComparisonText;
import dev.tickswap.analyzer.render.ReportPage;
import dev.tickswap.analyzer.text.Table;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Runs the sample app on the JDK's queue, a heap and a wheel, and compares them.",
        sortOptions = false)
final class DemoCommand implements Callable<Integer> {
    /** Of the 45 s that are promised, the rest is for a round that overruns and for the pages. */
    private static final Duration TIME_FOR_RUNS = Duration.ofSeconds(38);

    /** Its delays reach well past the 256 ms of the wheel's finest level, so that there are cascades to show. */
    private static final List<String> SAMPLE_ARGUMENTS = List.of("mixed", "--time-scale", "0.2");

    /** In a run of one second, the optimizing compiler would be half of the CPU time and pay nothing back. */
    private static final String QUICK_COMPILER_ONLY = "-XX:TieredStopAtLevel=1";

    private static final String CAVEAT =
            "These are short runs of a cold JVM. For your own application: tickswap ab -- java -jar app.jar";
    private static final String COMPARISON_PAGE = "comparison.html";
    private static final String REPORT_PAGE = "report.html";

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Keep the pages, recordings and logs here. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("tickswap-demo");

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Runs of each engine, however long they take. Default: as many as a verdict needs, or as fit"
                    + " in 45 s.")
    private @Nullable Integer runs;

    @Override
    public Integer call() throws IOException {
        if (runs != null && (runs < 1 || runs > Arm.MAX_RUNS)) {
            throw new ParameterException(spec.commandLine(), "--runs is from 1 to " + Units.count(Arm.MAX_RUNS));
        }
        List<ArmOptions> arms = ArmOptions.parse(ArmOptions.DEFAULTS);
        Workload workload = Workload.of(sampleApp());
        Path agent = ToolOptions.loadable(BundledJar.AGENT.find());
        Path folder = OutputFolder.claim(out, arms, List.of(COMPARISON_PAGE, REPORT_PAGE));
        say("Running the sample app (" + String.join(" ", SAMPLE_ARGUMENTS) + ") on the JDK's queue, a heap and a wheel"
                + (runs == null ? ", for up to 45 s" : ""));
        Experiment experiment = new Experiment(workload, arms, agent, folder, new Random(), this::say);
        return Interruption.guard(spec.commandLine(), () -> {
            try {
                run(experiment, runs == null ? Comparer.runsNeeded(arms.size()) : runs);
            } catch (InterruptedException e) {
                say("Interrupted; the finished runs are kept in " + folder);
            }
            show(experiment, folder);
            return experiment.hasFailures() ? Tickswap.UNUSABLE_INPUT : Tickswap.DONE;
        });
    }

    private void run(Experiment experiment, int rounds) throws IOException, InterruptedException {
        Allowance allowance = new Allowance(TIME_FOR_RUNS, System::nanoTime);
        for (int round = 1; round <= rounds; round++) {
            experiment.runRound(round, rounds);
            if (runs == null && round < rounds && !allowance.fitsAnotherRound()) {
                say("No time for another round; demo --runs " + rounds + " goes on to a verdict.");
                return;
            }
        }
    }

    private void show(Experiment experiment, Path folder) throws IOException {
        Comparison comparison = experiment.compare();
        Path recording = experiment.lastRecording();
        Report report = Report.read(Recordings.find(List.of(recording)), bytes -> {});
        Path comparisonPage = Files.writeString(folder.resolve(COMPARISON_PAGE), ComparisonPage.render(comparison));
        Path reportPage = Files.writeString(folder.resolve(REPORT_PAGE), ReportPage.render(report));
        Table files = new Table("Files", "")
                .row("  " + comparisonPage, "this comparison, with percentile curves")
                .row("  " + reportPage, "why timers were late in " + folder.relativize(recording))
                .row("  " + folder, "every recording and log, in a folder for each engine");
        Output.warn(spec.commandLine(), comparison.warnings());
        say("");
        PrintWriter stdout = spec.commandLine().getOut();
        stdout.print(ComparisonText.render(comparison, files + "\n" + CAVEAT + "\n"));
        stdout.flush();
    }

    private static List<String> sampleApp() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(
                java, QUICK_COMPILER_ONLY, "-jar", BundledJar.SAMPLE_APP.find().toString()));
        command.addAll(SAMPLE_ARGUMENTS);
        return command;
    }

    private void say(String line) {
        spec.commandLine().getErr().println(Terminal.safe(line));
    }
}
