package dev.tickswap.analyzer.render;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.table.Cell;
import dev.tickswap.analyzer.text.Units;
import java.util.function.ToLongFunction;

/** The cells that several of a report's tables have. */
final class Cells {
    /** Stands before a figure that comes from a sample. */
    static final String ABOUT = "~";

    private Cells() {}

    static Cell count(long count, boolean estimated) {
        return Cell.of(count, (estimated ? ABOUT : "") + Units.count(count));
    }

    /** One of a distribution's durations, marked if the distribution is of a sample. */
    static Cell estimate(Distribution values, ToLongFunction<Distribution> figure) {
        long nanos = figure.applyAsLong(values);
        return values.count() == 0
                ? Cell.MISSING
                : Cell.of(nanos, (values.estimatedCount() > values.count() ? ABOUT : "") + Units.duration(nanos));
    }

    /** A maximum, which may be known from outside the sample. Only that of a whole scheduler's skew is always exact. */
    static Cell max(Distribution values, boolean estimated) {
        boolean exact = values.count() == 0 ? values.maxNanos() > 0 : !estimated;
        return exact ? Cell.duration(values.maxNanos()) : estimate(values, Distribution::maxNanos);
    }

    /** By the fires outside the sample if none in it was late. */
    static Cell mainCause(Causes sampled, Causes outsideSample) {
        return mainCause(sampled.totalNanos() > 0 ? sampled : outsideSample);
    }

    /** As {@code busy worker 97%}, over a bar of all the causes. */
    static Cell mainCause(Causes causes) {
        return causes.totalNanos() == 0
                ? Cell.MISSING
                : Cell.of(causes.main().label() + " " + causes.share(causes.main()))
                        .withBar(ReportCharts.shares(causes))
                        .withHint(causes.shares());
    }
}
