package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Tally;
import dev.tickswap.core.event.Event;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Collects cascade batches for {@link Cascades}. */
final class CascadeTally {
    private final Tally time;
    private final SortedMap<Integer, Cascades.Level> levels = new TreeMap<>();
    private long maxMoved;

    CascadeTally(Tally.Budget budget) {
        time = new Tally(budget);
    }

    void record(Event.Cascade batch) {
        time.record(batch.durationNanos(), batch.weight());
        maxMoved = Math.max(maxMoved, batch.moved());
        Cascades.Level one = new Cascades.Level(
                batch.level(),
                batch.weight(),
                (long) batch.weight() * batch.moved(),
                Sums.scale(batch.durationNanos(), batch.weight()),
                batch.durationNanos());
        levels.merge(batch.level(), one, Cascades.Level::plus);
    }

    Cascades cascades() {
        return new Cascades(
                time.distribution(),
                Sums.sum(levels.values(), Cascades.Level::moved),
                maxMoved,
                List.copyOf(levels.values()));
    }
}
