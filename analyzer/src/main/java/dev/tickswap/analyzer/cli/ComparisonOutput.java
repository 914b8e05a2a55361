package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Lineup;
import dev.tickswap.analyzer.render.ComparisonJson;
import dev.tickswap.analyzer.render.ComparisonPage;
import dev.tickswap.analyzer.render.ComparisonText;
import java.util.List;
import java.util.function.ToIntFunction;
import picocli.CommandLine;

/** What {@code compare} and {@code ab} do with their result. */
final class ComparisonOutput {
    static final String FAIL_IF_HELP = "Exit with status 1 if this is true of any candidate: verdict=worse,"
            + " skew.p99.verdict=worse, 'cpu.ratio>1.1' or 'skew.p99>5ms'. Repeatable.";

    private ComparisonOutput() {}

    /** Checks the options before the work. What it returns writes the result and gives the exit status. */
    static ToIntFunction<Comparison> prepare(CommandLine command, Output output, List<String> failIf) {
        FailIf.Gate<Comparison> gate = ComparisonGates.names().parse(command, failIf);
        output.check();
        return comparison -> {
            output.warn(comparison.warnings());
            if (failIf.stream().anyMatch(typed -> typed.contains("verdict"))
                    && !comparison.overall().lacksRuns()) {
                output.warn(comparison.sites().stream()
                        .filter(site -> site.table().lacksRuns())
                        .limit(1)
                        .map(site -> "--fail-if sees only the overall verdicts; one for a single scheduler needs "
                                + site.table().runsNeeded() + " " + comparison.unit() + "s with it in each arm")
                        .toList());
            }
            output.write(comparison, ComparisonText::render, ComparisonJson::render, ComparisonPage::render);
            return gate.exitStatus(comparison);
        };
    }

    /** Reads the runs, with a progress bar, and compares them. */
    static Comparison read(Lineup lineup, List<String> warnings) {
        return Progress.reading(lineup.sizeBytes(), progress -> lineup.compare(warnings, progress));
    }
}
