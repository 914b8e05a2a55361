package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;

/**
 * What one scheduler's statistics say of its time on one engine.
 *
 * @param baseline the part of the totals from before the recording, or before the end of a warm-up
 * @param rearmed runs of periodic tasks, each of which queues its task again
 */
public record EngineTotals(
        Setup setup,
        ActiveTime tenure,
        Totals totals,
        Totals baseline,
        long rearmed,
        QueueDepth queue,
        long maxSkewNanos) {
    /** With a later time of the same scheduler on the same engine. */
    public EngineTotals then(EngineTotals later) {
        return plus(later, tenure.then(later.tenure));
    }

    /** With that of another scheduler. */
    public EngineTotals beside(EngineTotals other) {
        return plus(other, tenure.beside(other.tenure));
    }

    private EngineTotals plus(EngineTotals other, ActiveTime both) {
        return new EngineTotals(
                other.setup,
                both,
                totals.plus(other.totals),
                baseline.plus(other.baseline),
                rearmed + other.rearmed,
                queue.plus(other.queue),
                Math.max(maxSkewNanos, other.maxSkewNanos));
    }
}
