package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Totals;
import java.util.Comparator;
import java.util.List;

/**
 * What is measured for a scheduler, and likewise for all together. Only {@code totals} reaches back before the
 * recording.
 *
 * @param totals exact, since the schedulers were created
 * @param beforeRecording the part of the totals from before the recording, or before the end of a warm-up
 * @param rearmed runs of periodic tasks, each of which queues its task again
 * @param bands the fires by size of skew, smallest first, in steps of about a fifth
 * @param worstFires the latest single fires, latest first
 * @param sample above 1, one timer in so many was recorded, and {@link #estimated} figures follow
 */
public record Figures(
        Totals totals,
        Totals beforeRecording,
        long rearmed,
        Distribution skew,
        Distribution run,
        List<SkewBand> bands,
        Cascades cascade,
        QueueDepth queue,
        List<LateFire> worstFires,
        int sample) {
    static final int WORST_FIRES = 20;

    /** The work done while the figures were measured. */
    public Totals inRecording() {
        return totals.minus(beforeRecording);
    }

    /** Whether percentiles, run times, causes and all figures per task are estimates. The maximum skew never is. */
    public boolean estimated() {
        return sample > 1;
    }

    /** Why the fires were late, all together. */
    public Causes causes() {
        return SkewBand.merge(bands).causes();
    }

    /** The latest fires: the fewest bands that hold 1% of them. */
    public SkewBand tail() {
        long wanted = (Sums.sum(bands, SkewBand::fires) + 99) / 100;
        int from = bands.size();
        for (long fires = 0; fires < wanted; fires += bands.get(from).fires()) {
            from--;
        }
        return SkewBand.merge(bands.subList(from, bands.size()));
    }

    /** Timers moved by cascades, per time that a timer was queued; those queued before the recording count too. */
    public double movesPerTimer() {
        long queued = Math.max(inRecording().added() + rearmed, queue.peak());
        return queued == 0 ? 0 : (double) cascade.moved() / queued;
    }

    /** The figures of all the parts together. Histograms are merged, so percentiles stay true. */
    public static Figures merge(List<Figures> parts) {
        return new Figures(
                parts.stream().map(Figures::totals).reduce(Totals.ZERO, Totals::plus),
                parts.stream().map(Figures::beforeRecording).reduce(Totals.ZERO, Totals::plus),
                Sums.sum(parts, Figures::rearmed),
                Distribution.merge(Sums.each(parts, Figures::skew)),
                Distribution.merge(Sums.each(parts, Figures::run)),
                Sums.mergeBy(Sums.all(parts, Figures::bands), SkewBand::fromNanos, SkewBand::merge).stream()
                        .sorted(Comparator.comparingLong(SkewBand::fromNanos))
                        .toList(),
                Cascades.merge(Sums.each(parts, Figures::cascade)),
                parts.stream().map(Figures::queue).reduce(QueueDepth.EMPTY, QueueDepth::plus),
                Sums.top(Sums.all(parts, Figures::worstFires), LateFire::skewNanos, WORST_FIRES),
                (int) Math.max(1, Sums.max(parts, Figures::sample)));
    }

    /** The same with the totals of schedulers that ended, and were forgotten, before the recording. */
    Figures plusEarlier(Totals earlier) {
        return new Figures(
                totals.plus(earlier),
                beforeRecording.plus(earlier),
                rearmed,
                skew,
                run,
                bands,
                cascade,
                queue,
                worstFires,
                sample);
    }
}
