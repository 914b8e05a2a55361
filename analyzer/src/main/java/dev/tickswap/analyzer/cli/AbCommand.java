package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.ab.ArmOptions;
import dev.tickswap.analyzer.ab.Experiment;
import dev.tickswap.analyzer.ab.OutputFolder;
import dev.tickswap.analyzer.ab.ToolOptions;
import dev.tickswap.analyzer.ab.Workload;
import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparer;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.text.Terminal;
import dev.tickswap.analyzer.text.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "ab",
        description = "Runs a command under each arm's agent options, and says whether to switch.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true,
        modelTransformer = AbCommand.CommandEndsOptions.class)
final class AbCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(
            names = "--arm",
            paramLabel = "OPTIONS",
            description = "Agent options of one arm, such as engine=wheel,cancel=remove. Two or more; the first is the"
                    + " baseline. Default: engine=jdk, engine=heap and engine=wheel.")
    private final List<String> typedArms = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each arm. Default: ${DEFAULT-VALUE}.")
    private int runs = Experiment.DEFAULT_RUNS;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Keep recordings and logs here. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("tickswap-ab");

    @Option(names = "--duration", paramLabel = "TIME", description = "Stop each run this long after its warm-up.")
    private @Nullable Duration duration;

    @Option(
            names = "--warmup",
            paramLabel = "TIME",
            description = "Leave this much of each run's start out of the figures.")
    private Duration warmup = Duration.ZERO;

    @Option(
            names = "--load",
            paramLabel = "COMMAND",
            description = "A shell command that drives each run. Without --duration, the run ends with it.")
    private @Nullable String load;

    @Option(
            names = "--patience",
            paramLabel = "TIME",
            description = "How long a server may take to start a JVM, and to exit after SIGTERM. Default: 30s.")
    private Duration patience = Workload.DEFAULT_PATIENCE;

    @Option(names = "--fail-if", paramLabel = "EXPR", description = ComparisonOutput.FAIL_IF_HELP)
    private final List<String> failIf = new ArrayList<>();

    @Mixin
    private final Output output = new Output();

    @Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "A java line or a start script, with its arguments.")
    private final List<String> command = new ArrayList<>();

    /** Options after the command's first word are the command's own, with or without {@code --}. */
    static final class CommandEndsOptions implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            spec.parser().stopAtPositional(true);
            return spec;
        }
    }

    @Override
    public Integer call() throws IOException {
        List<ArmOptions> arms = arms();
        Workload workload = workload();
        ToIntFunction<Comparison> finish = ComparisonOutput.prepare(spec.commandLine(), output, failIf);
        Path agent = ToolOptions.loadable(BundledJar.AGENT.find());
        Path folder = OutputFolder.claim(out, arms, List.of());
        say("Running " + arms.size() + " arms, " + Units.count(runs, "time") + " each; recordings and logs go to "
                + folder);
        int needed = Comparer.runsNeeded(arms.size());
        if (runs < needed) {
            say("A verdict needs --runs " + needed + " or more.");
        }
        Experiment experiment = new Experiment(workload, arms, agent, folder, new Random(), this::say);
        return Interruption.guard(spec.commandLine(), () -> {
            try {
                for (int round = 1; round <= runs; round++) {
                    experiment.runRound(round, runs);
                }
            } catch (InterruptedException e) {
                say("Interrupted; the finished runs are kept in " + folder);
            }
            int status = finish.applyAsInt(experiment.compare());
            return experiment.hasFailures() ? Tickswap.UNUSABLE_INPUT : status;
        });
    }

    private List<ArmOptions> arms() {
        List<ArmOptions> arms;
        try {
            arms = ArmOptions.parse(typedArms.isEmpty() ? ArmOptions.DEFAULTS : typedArms);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
        require(
                arms.size() > 1,
                "one arm has nothing to be compared with; put a baseline first, such as --arm engine=jdk");
        return arms;
    }

    private Workload workload() {
        require(runs >= 1 && runs <= Arm.MAX_RUNS, "--runs is from 1 to " + Units.count(Arm.MAX_RUNS));
        require(duration == null || !duration.isZero(), "--duration must be more than 0");
        require(!patience.isZero(), "--patience must be more than 0");
        require(load == null || !load.isBlank(), "--load needs a command");
        require(
                command.stream().noneMatch(ToolOptions::loadAgent),
                "the command already loads the tickswap agent; leave that out, and give its options as an --arm");
        require(
                !ToolOptions.loadAgent(System.getenv().getOrDefault(ToolOptions.VARIABLE, "")),
                ToolOptions.VARIABLE
                        + " already loads the tickswap agent; leave that out, and give its options as an --arm");
        return new Workload(List.copyOf(command), load, warmup, duration, patience);
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), problem);
        }
    }

    private void say(String line) {
        spec.commandLine().getErr().println(Terminal.safe(line));
    }
}
