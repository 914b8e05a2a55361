package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.measure.Sums;
import java.util.List;

/** Fires whose skew is at least {@code fromNanos}, and why they were late. */
public record SkewBand(long fromNanos, long fires, Causes causes) {
    public static SkewBand merge(List<SkewBand> parts) {
        return new SkewBand(
                parts.stream().mapToLong(SkewBand::fromNanos).min().orElse(0),
                Sums.sum(parts, SkewBand::fires),
                parts.stream().map(SkewBand::causes).reduce(Causes.NONE, Causes::plus));
    }
}
