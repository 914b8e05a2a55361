package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.compare.Arm;
import dev.tickswap.analyzer.compare.ArmFolder;
import dev.tickswap.analyzer.compare.Comparer;
import dev.tickswap.analyzer.compare.Comparison;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "compare", description = "Compares arms of recorded runs, and says whether to switch.")
final class CompareCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "One arm: a recording, or a folder of repeated runs. Two or more; the first is the baseline.")
    private final List<Path> paths = new ArrayList<>();

    @Option(names = "--warmup", paramLabel = "TIME", description = "Leave out this much of each recording's start.")
    private Duration warmup = Duration.ZERO;

    @Option(names = "--fail-if", paramLabel = "EXPR", description = ComparisonOutput.FAIL_IF_HELP)
    private final List<String> failIf = new ArrayList<>();

    @Mixin
    private final Output output = new Output();

    @Override
    public Integer call() {
        if (paths.size() < 2) {
            throw new ParameterException(
                    spec.commandLine(), "name two or more arms, the baseline first; for one recording, use report");
        }
        ToIntFunction<Comparison> finish = ComparisonOutput.prepare(spec.commandLine(), output, failIf);
        List<ArmFolder> folders = paths.stream().map(ArmFolder::open).toList();
        List<String> labels = labels();
        List<String> warnings = new ArrayList<>();
        List<Arm> arms = new ArrayList<>();
        try (Progress progress = Progress.ofBytes(
                "Reading", folders.stream().mapToLong(ArmFolder::sizeBytes).sum())) {
            for (int i = 0; i < folders.size(); i++) {
                arms.add(folders.get(i).read(labels.get(i), warmup, progress, warnings::add));
            }
        }
        return finish.applyAsInt(Comparer.compare(arms, warnings));
    }

    /** The paths' last names if those tell them apart, and otherwise the paths as typed. */
    private List<String> labels() {
        List<String> names = paths.stream()
                .map(path -> String.valueOf(path.toAbsolutePath().normalize().getFileName()))
                .toList();
        if (names.stream().distinct().count() == names.size()) {
            return names;
        }
        List<String> labels = new ArrayList<>();
        paths.forEach(path -> labels.add(Arm.distinct(path.toString(), " #", labels)));
        return labels;
    }
}
