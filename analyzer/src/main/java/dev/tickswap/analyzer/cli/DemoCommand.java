package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.ab.Allowance;
import dev.tickswap.analyzer.ab.ArmOptions;
import dev.tickswap.analyzer.ab.Experiment;
import dev.tickswap.analyzer.ab.Listener;
import dev.tickswap.analyzer.ab.OutputFolder;
import dev.tickswap.analyzer.ab.SampleServer;
import dev.tickswap.analyzer.ab.SliceExperiment;
import dev.tickswap.analyzer.ab.SliceExperiment.Slicing;
import dev.tickswap.analyzer.ab.ToolOptions;
import dev.tickswap.analyzer.ab.Workload;
import dev.tickswap.analyzer.attach.AttachModule;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.findings.Report;
import dev.tickswap.analyzer.recording.Recordings;
import dev.tickswap.analyzer.render.ComparisonPage;
import dev.tickswap.analyzer.render.ComparisonText;
import dev.tickswap.analyzer.render.ReportPage;
import dev.tickswap.analyzer.text.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The demo is {@code ab --pid} on a sample app of its own. Within a minute, separate JVMs would give six runs an arm,
 * each too short for the compiler to finish; one JVM gives ten slices of compiled code. Only a runtime that cannot
 * attach gets the separate JVMs.
 */
@Command(
        name = "demo",
        description = "Swaps the sample app between the JDK's queue, a heap and a wheel, and compares them.",
        sortOptions = false)
final class DemoCommand extends Subcommand {
    /** Of the minute that is promised, the rest is for reading the slices and for the pages. */
    private static final Duration TIME_FOR_SLICES = Duration.ofSeconds(46);

    /** Each holds two or three of the wheel's cascades, which come every 256 ms. */
    private static final Duration SLICE = Duration.ofMillis(600);

    private static final Duration SETTLING = Duration.ofMillis(250);

    /** As in production, not every timer is recorded. The totals and the timing of calls do not depend on that. */
    private static final String AGENT_OPTIONS = "engine=jdk,sample=4";

    /** Far more than a slice and its move take, even on a busy machine. */
    private static final Duration LIFETIME_PER_SLICE = Duration.ofSeconds(10);

    private static final String COMPARISON_PAGE = "comparison.html";
    private static final String REPORT_PAGE = "report.html";

    private final Allowance allowance = new Allowance(TIME_FOR_SLICES, System::nanoTime);

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Keep the pages and recordings here. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("tickswap-demo");

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Slices of each engine, however long they take. Default: 10, or as many as fit in a minute.")
    private @Nullable Integer runs;

    @Override
    public Integer call() throws IOException {
        int planned = runs == null ? Experiment.DEFAULT_RUNS : runs;
        AbCommand.checkRuns(planned);
        List<ArmOptions> arms = ArmOptions.parse(ArmOptions.DEFAULTS);
        Path agent = ToolOptions.loadable(BundledJar.AGENT.find());
        Path folder = OutputFolder.claim(out, arms, List.of(COMPARISON_PAGE, REPORT_PAGE));
        return Interruption.guard(
                spec.commandLine(),
                () -> AttachModule.isPresent()
                        ? inOneJvm(arms, planned, agent, folder)
                        : inSeparateJvms(arms, planned, agent, folder));
    }

    private int inOneJvm(List<ArmOptions> arms, int slices, Path agent, Path folder) throws IOException {
        Slicing slicing = new Slicing(slices, SLICE, SETTLING, null);
        Duration lifetime = LIFETIME_PER_SLICE.multipliedBy((slices + 3L) * arms.size());
        say("Swapping the sample app (deep-timeouts) between three engines"
                + (runs == null ? ", for under a minute" : ""));
        Progress bar = Progress.ofSteps("Slices", (long) slices * arms.size());
        SliceExperiment experiment = new SliceExperiment(slicing, arms, folder, onto(bar));
        try (bar;
                SampleServer server =
                        new SampleServer(agent, AGENT_OPTIONS, lifetime, folder.resolve("sample-app.log"));
                TargetJvm jvm = TargetJvm.connect(server.awaitReady(), () -> agent, this::say)) {
            experiment.run(jvm, new Random(), () -> fitsAnother(slices));
        } catch (InterruptedException e) {
            say("Interrupted; the finished slices are kept in " + folder);
        }
        show(
                experiment.lineup().compare(experiment.failures(), bytes -> {}),
                experiment.lastRecording().orElseThrow(),
                folder);
        return experiment.failures().isEmpty() ? Tickswap.DONE : Tickswap.UNUSABLE_INPUT;
    }

    private int inSeparateJvms(List<ArmOptions> arms, int rounds, Path agent, Path folder) throws IOException {

        say("This Java cannot attach to a JVM, so each run of the sample app is a short one in a new JVM");
        Progress bar = Progress.ofSteps("Runs", (long) rounds * arms.size());
        Experiment experiment = new Experiment(
                Workload.of(SampleServer.briefCommand()), arms, rounds, agent, folder, new Random(), onto(bar));
        try (bar) {
            int round = 0;
            do {
                experiment.runRound(++round);
            } while (round < rounds && fitsAnother(rounds));
        } catch (InterruptedException e) {
            say("Interrupted; the finished runs are kept in " + folder);
        }
        show(experiment.compare(), experiment.lastRecording(), folder);
        return experiment.hasFailures() ? Tickswap.UNUSABLE_INPUT : Tickswap.DONE;
    }

    private Listener onto(Progress bar) {
        return new Listener() {
            @Override
            public void say(String line) {
                DemoCommand.this.say(line);
            }

            @Override
            public void ended(String line) {
                bar.accept(1);
            }
        };
    }

    private boolean fitsAnother(int planned) {
        boolean fits = runs != null || allowance.fitsAnother();
        if (!fits) {
            say("No time for more; demo --runs " + planned + " takes them all.");
        }
        return fits;
    }

    private void show(Comparison comparison, Path recording, Path folder) {
        Report report = Report.read(Recordings.find(List.of(recording)), bytes -> {});
        OutputFile.write(folder.resolve(COMPARISON_PAGE), ComparisonPage.render(comparison));
        OutputFile.write(folder.resolve(REPORT_PAGE), ReportPage.render(report));
        Tickswap.warn(spec.commandLine(), comparison.warnings());
        say("");
        Terminal.setColumns(TerminalSize.columns());
        print(ComparisonText.withoutAdvice(comparison)
                + Terminal.paragraph("Pages: " + folder.resolve(COMPARISON_PAGE) + " and, for one slice, "
                        + folder.resolve(REPORT_PAGE))
                + Terminal.paragraph("Most applications have far fewer timers. To try your own: tickswap ab --pid PID")
                + "\n" + Terminal.paragraph(comparison.advice()));
    }
}
