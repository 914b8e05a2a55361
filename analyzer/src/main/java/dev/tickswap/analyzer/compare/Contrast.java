package dev.tickswap.analyzer.compare;

import java.util.List;

/** One candidate against the baseline on one metric, with each run's figure. */
public record Contrast(
        String candidate, Metric metric, List<Long> baselineRuns, List<Long> candidateRuns, Estimate estimate) {

    public long baselineMedian() {
        return median(baselineRuns);
    }

    public long candidateMedian() {
        return median(candidateRuns);
    }

    public Verdict verdict() {
        return estimate.verdict();
    }

    static long median(List<Long> figures) {
        return Math.round(RankTest.median(asArray(figures)));
    }

    static double[] asArray(List<Long> figures) {
        return figures.stream().mapToDouble(Long::doubleValue).toArray();
    }
}
