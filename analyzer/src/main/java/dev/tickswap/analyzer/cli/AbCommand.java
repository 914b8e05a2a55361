package dev.tickswap.analyzer.cli;

import static dev.tickswap.analyzer.cli.WrongUsageException.require;

import dev.tickswap.analyzer.BundledJar;
import dev.tickswap.analyzer.ab.ArmOptions;
import dev.tickswap.analyzer.ab.Experiment;
import dev.tickswap.analyzer.ab.OutputFolder;
import dev.tickswap.analyzer.ab.SliceExperiment;
import dev.tickswap.analyzer.ab.SliceExperiment.Slicing;
import dev.tickswap.analyzer.ab.ToolOptions;
import dev.tickswap.analyzer.ab.Workload;
import dev.tickswap.analyzer.attach.TargetJvm;
import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.Comparer;
import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.text.Units;
import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ab",
        description =
                "Runs a command under each arm's agent options, or swaps a running JVM between them, and says whether to switch.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true,
        modelTransformer = AbCommand.CommandEndsOptions.class)
final class AbCommand extends Subcommand {
    private static final Duration SHORTEST_SLICE = Duration.ofMillis(100);
    private static final Duration LONGEST_STAY = Duration.ofHours(1);

    @Option(
            names = "--arm",
            paramLabel = "OPTIONS",
            description = "Agent options of one arm, such as engine=wheel,cancel=remove, or none for no agent."
                    + " Two or more; the first is the baseline. Default: engine=jdk, engine=heap and engine=wheel.")
    private final List<String> typedArms = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Runs, or slices, of each arm. Default: ${DEFAULT-VALUE}.")
    private int runs = Experiment.DEFAULT_RUNS;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Keep recordings and logs here. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("tickswap-ab");

    @Option(
            names = "--warmup",
            paramLabel = "TIME",
            description =
                    "Leave this much of each run's start out of the figures. With --pid it is the settling after each move, by default 1s.")
    private @Nullable Duration warmup;

    @Option(
            names = "--pid",
            paramLabel = "PID",
            converter = PidConverter.class,
            description =
                    "Swap this running JVM between the arms, in place of running a COMMAND. It ends on the options that it began with.")
    private @Nullable Long pid;

    @Option(
            names = "--slice",
            paramLabel = "TIME",
            description = "With --pid, how long each slice is measured. Default: 5s.")
    private Duration slice = Slicing.DEFAULT_LENGTH;

    @Option(
            names = "--scheduler",
            paramLabel = "TEXT",
            description = "With --pid, swap only the schedulers with this text in their name or creation site.")
    private @Nullable String scheduler;

    @Mixin
    private final RecordingAgent agent = new RecordingAgent();

    @Option(names = "--duration", paramLabel = "TIME", description = "Stop each run this long after its warm-up.")
    private @Nullable Duration duration;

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
            arity = "0..*",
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
        checkRuns(runs);
        // The options end at the first unknown word, so a mistyped one would be taken for the command.
        if (!command.isEmpty() && command.get(0).startsWith("-")) {
            throw new WrongUsageException(Mistyped.unknownFlag(command.get(0), spec));
        }
        require(pid != null || !command.isEmpty(), "give a COMMAND to run, or the --pid of a JVM that is running");
        return pid == null ? runCommand(arms) : swapRunning(pid, arms);
    }

    static void checkRuns(int runs) {
        require(runs >= 1 && runs <= Arm.MAX_RUNS, "--runs is from 1 to " + Units.count(Arm.MAX_RUNS));
    }

    private int runCommand(List<ArmOptions> arms) throws IOException {
        refuse("goes with --pid", "--slice", "--scheduler", "--agent", "--sample");
        Workload workload = workload();
        ToIntFunction<Comparison> finish = ComparisonOutput.prepare(spec.commandLine(), output, failIf);
        Path agentJar = ToolOptions.loadable(BundledJar.AGENT.find());
        Path folder = OutputFolder.claim(out, arms, List.of());
        say("Running " + arms.size() + " arms, " + Units.count(runs, "time") + " each; recordings and logs go to "
                + folder);
        sayIfTooFew(arms, false);
        Experiment experiment = new Experiment(workload, arms, runs, agentJar, folder, new Random(), this::say);
        return Interruption.guard(spec.commandLine(), () -> {
            try {
                for (int round = 1; round <= runs; round++) {
                    experiment.runRound(round);
                }
            } catch (InterruptedException e) {
                say("Interrupted; the finished runs are kept in " + folder);
            }
            int status = finish.applyAsInt(experiment.compare());
            return experiment.hasFailures() ? Tickswap.UNUSABLE_INPUT : status;
        });
    }

    private int swapRunning(long target, List<ArmOptions> arms) throws IOException {
        Slicing slicing = slicing(arms);
        ToIntFunction<Comparison> finish = ComparisonOutput.prepare(spec.commandLine(), output, failIf);

        try (TargetJvm jvm = agent.connect(target, this::notice)) {
            Path folder = OutputFolder.claim(out, arms, List.of());
            say("Swapping process " + target + " between " + arms.size() + " arms, " + Units.count(runs, "slice")
                    + " of " + Units.duration(slice.toNanos()) + " each; recordings go to " + folder);
            sayIfTooFew(arms, true);
            SliceExperiment experiment = new SliceExperiment(slicing, arms, folder, this::say);
            return Interruption.guard(spec.commandLine(), () -> {
                try {
                    experiment.run(jvm, new Random(), () -> true);
                } catch (InterruptedException e) {
                    say("Interrupted; the finished slices are kept in " + folder);
                }
                if (experiment.restored()) {
                    say("Process " + target + " is back on the options that it began with.");
                }
                int status = finish.applyAsInt(ComparisonOutput.read(experiment.lineup(), experiment.failures()));
                return experiment.failures().isEmpty() ? status : Tickswap.UNUSABLE_INPUT;
            });
        }
    }

    private void sayIfTooFew(List<ArmOptions> arms, boolean sliced) {
        int needed = Comparer.runsNeeded(arms.stream().map(ArmOptions::typed).toList(), sliced);
        if (runs < needed) {
            say("A verdict needs --runs " + needed + " or more.");
        }
    }

    private Slicing slicing(List<ArmOptions> arms) {
        require(command.isEmpty(), "give --pid or a COMMAND, not both");
        refuse(
                "is for a COMMAND; with --pid, the JVM runs on under its own load, and --slice sets the time",
                "--duration",
                "--load",
                "--patience");
        for (ArmOptions arm : arms) {
            require(
                    !arm.agentless(),
                    "--arm none needs a COMMAND, as only the agent can record a slice; use engine=jdk");
            try {
                Options.parseForSwap(arm.options());
            } catch (OptionException e) {
                throw new WrongUsageException("--arm \"" + arm.typed() + "\": " + e.getMessage());
            }
        }
        Slicing slicing = new Slicing(runs, slice, warmup == null ? Slicing.DEFAULT_SETTLING : warmup, scheduler);
        require(slice.compareTo(SHORTEST_SLICE) >= 0, "--slice must be 100ms or more");
        require(slicing.stay().compareTo(LONGEST_STAY) <= 0, "--slice and --warmup together must be 1h or less");
        require(scheduler == null || !scheduler.isBlank(), "--scheduler needs some text");
        return slicing;
    }

    /** An option that would be ignored is refused. */
    private void refuse(String why, String... options) {
        for (String option : options) {
            require(!spec.commandLine().getParseResult().hasMatchedOption(option), option + " " + why);
        }
    }

    private List<ArmOptions> arms() {
        List<ArmOptions> arms;
        try {
            arms = ArmOptions.parse(typedArms.isEmpty() ? ArmOptions.DEFAULTS : typedArms);
        } catch (IllegalArgumentException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
        require(
                arms.size() > 1,
                "one arm has nothing to be compared with; put a baseline first, such as --arm engine=jdk");
        return arms;
    }

    private Workload workload() {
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
        return new Workload(List.copyOf(command), load, warmup == null ? Duration.ZERO : warmup, duration, patience);
    }
}
