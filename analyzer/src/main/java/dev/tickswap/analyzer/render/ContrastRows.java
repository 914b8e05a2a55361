package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.compare.Comparison;
import dev.tickswap.analyzer.compare.Contrast;
import dev.tickswap.analyzer.compare.Estimate;
import dev.tickswap.analyzer.compare.Estimate.Scale;
import dev.tickswap.analyzer.compare.Verdict;
import dev.tickswap.analyzer.html.Block;
import dev.tickswap.analyzer.html.Intervals;
import dev.tickswap.analyzer.table.Tone;
import dev.tickswap.analyzer.text.Units;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A contrast as a row of a comparison's page, with the words that keep it from seeming to contradict the rest. */
final class ContrastRows {
    /** A reader who divides the two medians notices a ratio that is further from the result than this share. */
    private static final double NOTICEABLE = 0.05;

    private ContrastRows() {}

    static Intervals.Row row(String label, Contrast contrast) {
        Estimate estimate = contrast.estimate();
        boolean isRatio = estimate.scale() == Scale.RATIO;
        Estimate.Interval drawn = isRatio ? estimate.interval() : null;
        String remark = contrast.remark().isEmpty() ? "" : "Not counted in the advice: " + contrast.remark() + ".";
        return new Intervals.Row(
                label,
                contrast.metric().format(contrast.candidateMedian()) + " against "
                        + contrast.metric().format(contrast.baselineMedian()),
                isRatio ? estimate.value() : Double.NaN,
                drawn == null ? Double.NaN : drawn.low(),
                drawn == null ? Double.NaN : drawn.high(),
                (Contrasts.change(contrast) + " " + Contrasts.interval(contrast)).strip(),
                contrast.verdict().id(),
                tone(contrast.verdict()),
                (remark + " " + aboutTheMedians(contrast)).strip());
    }

    /** What the ratio is, and what each verdict that the comparison gives means. */
    static List<Block.Term> glossary(Comparison comparison) {
        Stream<Block.Term> verdicts = comparison
                .allContrasts()
                .map(Contrast::verdict)
                .distinct()
                .sorted()
                .map(verdict -> new Block.Term(verdict.id(), tone(verdict), meaning(verdict, comparison.unit())));
        Stream<Block.Term> figures = Stream.of(
                new Block.Term("ratio", Tone.PLAIN, comparison.method().get(0)),
                new Block.Term(
                        "interval",
                        Tone.PLAIN,
                        "Where the true ratio lies. All the page's intervals hold together with 95% confidence. Each "
                                + comparison.unit() + " is one sample."));
        return Stream.concat(figures, verdicts).toList();
    }

    private static String aboutTheMedians(Contrast contrast) {
        if (contrast.estimate().scale() == Scale.DIFFERENCE) {
            return "The baseline can be 0 here, so this is a difference, and there is no ratio to draw.";
        }
        double ofMedians = (double) contrast.candidateMedian() / contrast.baselineMedian();
        double ratio = contrast.estimate().value();
        if (Math.abs(ofMedians - ratio) <= NOTICEABLE * ratio) {
            return "";
        }
        return "The two medians alone would give %sx. The ratio shown is a median over pairs, and differs because the figures vary: from %s, against %s."
                .formatted(
                        Units.decimal(ofMedians),
                        range(contrast, contrast.candidateRuns()),
                        range(contrast, contrast.baselineRuns()));
    }

    private static String range(Contrast contrast, List<Long> figures) {
        return contrast.metric().format(Collections.min(figures)) + " to "
                + contrast.metric().format(Collections.max(figures));
    }

    private static String meaning(Verdict verdict, String unit) {
        return switch (verdict) {
            case BETTER -> "The whole interval is below 1x, so the gain is more than noise.";
            case WORSE -> "The whole interval is above 1x, so the loss is more than noise.";
            case NO_DIFFERENCE ->
                "The interval includes 1x, so noise alone could have given this ratio. That does not show that the arms"
                        + " are equal: the true ratio may be anywhere in the interval.";
            case TOO_FEW_RUNS -> "There are too few " + unit + "s for an interval, so the ratio may be only noise.";
        };
    }

    private static Tone tone(Verdict verdict) {
        return switch (verdict) {
            case BETTER -> Tone.GOOD;
            case WORSE -> Tone.BAD;
            case NO_DIFFERENCE -> Tone.PLAIN;
            case TOO_FEW_RUNS -> Tone.INFO;
        };
    }
}
