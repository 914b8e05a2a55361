package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Lineup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Compares arms of recorded runs, and says whether to switch.")
final class CompareCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "The folder that ab wrote. Or two or more arms, the baseline first: each is a recording, or a folder of repeated runs.")
    private final List<Path> paths = new ArrayList<>();

    @Option(
            names = "--warmup",
            paramLabel = "TIME",
            description = "Leave out this much of each recording's start. Default: what ab left out.")
    private @Nullable Duration warmup;

    @Option(names = "--fail-if", paramLabel = "EXPR", description = ComparisonOutput.FAIL_IF_HELP)
    private final List<String> failIf = new ArrayList<>();

    @Mixin
    private final Output output = new Output();

    @Override
    public Integer call() {
        ToIntFunction<Comparison> finish = ComparisonOutput.prepare(spec.commandLine(), output, failIf);
        Lineup lineup = Lineup.of(paths, warmup)
                .orElseThrow(
                        () -> new WrongUsageException(
                                "name a folder that ab wrote, or two or more arms with the baseline first; for one recording, use report"));
        return finish.applyAsInt(ComparisonOutput.read(lineup, List.of()));
    }
}
