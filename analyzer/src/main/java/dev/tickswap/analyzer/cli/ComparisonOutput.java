package dev.tickswap.analyzer.cli;

import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Estimate;
import dev.tickswap.analyzer.compare.Metric;
import dev.tickswap.analyzer.compare.Verdict;
import dev.tickswap.analyzer.render.ComparisonJson;
import dev.tickswap.analyzer.render.ComparisonPage;
import dev.tickswap.analyzer.render.ComparisonText;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What {@code compare} and {@code ab} do with their result. */
final class ComparisonOutput {
    static final String FAIL_IF_HELP = "Exit with status 1 if this is true of any candidate: verdict=worse,"
            + " skew.p99.verdict=worse, 'cpu.ratio>1.1' or 'skew.p99>5ms'. Repeatable.";

    private static final List<String> VERDICTS =
            Stream.of(Verdict.values()).map(Verdict::id).toList();

    private ComparisonOutput() {}

    /** Checks the options before the work. What it returns writes the result and gives the exit status. */
    static ToIntFunction<Comparison> prepare(CommandLine command, Output output, List<String> failIf) {
        FailIf.Gate<Comparison> gate = names().parse(command, failIf);
        output.check();
        return comparison -> {
            output.warn(comparison.warnings());
            if (!failIf.isEmpty() && comparison.overall().lacksRuns()) {
                output.warn(List.of("--fail-if can see no better or worse with fewer than "
                        + comparison.overall().runsNeeded() + " runs in each arm"));
            }
            output.write(
                    switch (output.format()) {
                        case TEXT -> ComparisonText.render(comparison);
                        case JSON -> ComparisonJson.render(comparison);
                        case HTML -> ComparisonPage.render(comparison);
                    });
            return gate.exitStatus(comparison);
        };
    }

    private static FailIf<Comparison> names() {
        FailIf<Comparison> names =
                new FailIf<Comparison>().choice("verdict", VERDICTS, comparison -> verdicts(comparison.allContrasts()));
        for (Metric metric : Metric.values()) {
            Function<Comparison, Stream<? extends Number>> medians = comparison -> comparison.candidates().stream()
                    .flatMap(arm -> arm.median(metric).stream().boxed());
            if (metric.isTime()) {
                names.duration(metric.id(), medians);
            } else {
                names.number(metric.id(), medians);
            }
            names.number(
                    metric.id() + ".ratio",
                    comparison -> of(metric, comparison.overall().contrasts().stream())
                            .map(Contrast::estimate)
                            .filter(estimate -> estimate.scale() == Estimate.Scale.RATIO)
                            .map(Estimate::value));
            names.choice(
                    metric.id() + ".verdict", VERDICTS, comparison -> verdicts(of(metric, comparison.allContrasts())));
        }
        return names;
    }

    private static Stream<Contrast> of(Metric metric, Stream<Contrast> contrasts) {
        return contrasts.filter(contrast -> contrast.metric() == metric);
    }

    private static Stream<String> verdicts(Stream<Contrast> contrasts) {
        return contrasts.map(contrast -> contrast.verdict().id());
    }
}
