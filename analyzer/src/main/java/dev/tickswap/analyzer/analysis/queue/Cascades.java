package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import java.util.Comparator;
import java.util.List;

/** The batches of timers that wheels moved or scanned in the recording.  Only a flood of them is sampled. */
public record Cascades(Distribution time, long moved, long maxMoved, List<Level> levels) {
    /** The batches that left one level; level 0 is a hashed wheel's scans. */
    public record Level(int level, long count, long moved, long totalNanos, long maxNanos) {
        Level plus(Level other) {
            return new Level(
                    level,
                    count + other.count,
                    moved + other.moved,
                    totalNanos + other.totalNanos,
                    Math.max(maxNanos, other.maxNanos));
        }
    }

    public long count() {
        return time.estimatedCount();
    }

    public boolean estimated() {
        return time.estimatedCount() > time.count();
    }

    public long totalNanos() {
        return time.totalNanos();
    }

    public static Cascades merge(List<Cascades> parts) {
        return new Cascades(
                Distribution.merge(Sums.each(parts, Cascades::time)),
                Sums.sum(parts, Cascades::moved),
                Sums.max(parts, Cascades::maxMoved),
                Sums.mergeBy(
                                Sums.all(parts, Cascades::levels),
                                Level::level,
                                like -> like.stream().reduce(Level::plus).orElseThrow())
                        .stream()
                        .sorted(Comparator.comparingInt(Level::level))
                        .toList());
    }
}
