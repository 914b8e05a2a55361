package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.queue.CallCosts;
import dev.tickswap.analyzer.analysis.queue.Cascades;
import dev.tickswap.analyzer.analysis.queue.QueueDepth;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.core.event.Totals;
import java.util.Comparator;
import java.util.List;

/**
 * What is measured for a scheduler, and likewise for all together. Only {@code totals} reaches back before the
 * recording.
 *
 * @param totals exact, since the schedulers were created
 * @param beforeRecording the part of the totals from before the recording, or before the end of a warm-up
 * @param queued the times in the recording that a timer was queued, as a periodic one is after each run
 * @param bands the fires by size of skew, smallest first, in steps of about a fifth
 * @param outsideSample the long, very late or failed fires that were kept beside the sample. They count towards the
 *     greatest skew and run, and are among the {@code worstFires}, but are in no other figure
 * @param worstFires the latest single fires, latest first
 * @param sample above 1, one timer in so many was recorded, and {@link #estimated} figures follow
 */
public record Figures(
        Totals totals,
        Totals beforeRecording,
        long queued,
        Distribution skew,
        Distribution run,
        List<SkewBand> bands,
        SkewBand outsideSample,
        Cascades cascade,
        QueueDepth queue,
        CallCosts callCost,
        List<LateFire> worstFires,
        int sample) {
    public static final int WORST_FIRES = 20;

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

    /** The latest fires: the fewest bands that hold 1% of them, or those outside the sample if it has none. */
    public SkewBand tail() {
        if (bands.isEmpty()) {
            return outsideSample;
        }
        long wanted = (Sums.sum(bands, SkewBand::fires) + 99) / 100;
        int from = bands.size();
        for (long fires = 0; fires < wanted; fires += bands.get(from).fires()) {
            from--;
        }
        return SkewBand.merge(bands.subList(from, bands.size()));
    }

    /** Timers moved by cascades, per time that a timer was queued; those queued before the recording count too. */
    public double movesPerTimer() {
        long timers = Math.max(queued, queue.peak());
        return timers == 0 ? 0 : (double) cascade.moved() / timers;
    }

    /** The figures of all the parts together. Histograms are merged, so percentiles stay true. */
    public static Figures merge(List<Figures> parts) {
        return new Figures(
                parts.stream().map(Figures::totals).reduce(Totals.ZERO, Totals::plus),
                parts.stream().map(Figures::beforeRecording).reduce(Totals.ZERO, Totals::plus),
                Sums.sum(parts, Figures::queued),
                Distribution.merge(Sums.each(parts, Figures::skew)),
                Distribution.merge(Sums.each(parts, Figures::run)),
                Sums.mergeBy(Sums.all(parts, Figures::bands), SkewBand::fromNanos, SkewBand::merge).stream()
                        .sorted(Comparator.comparingLong(SkewBand::fromNanos))
                        .toList(),
                SkewBand.merge(Sums.each(parts, Figures::outsideSample)),
                Cascades.merge(Sums.each(parts, Figures::cascade)),
                parts.stream().map(Figures::queue).reduce(QueueDepth.EMPTY, QueueDepth::plus),
                CallCosts.merge(Sums.each(parts, Figures::callCost)),
                Sums.top(Sums.all(parts, Figures::worstFires), LateFire::skewNanos, WORST_FIRES),
                (int) Math.max(1, Sums.max(parts, Figures::sample)));
    }

    /** The same with the totals of schedulers that ended, and were forgotten, before the recording. */
    public Figures plusEarlier(Totals earlier) {
        return new Figures(
                totals.plus(earlier),
                beforeRecording.plus(earlier),
                queued,
                skew,
                run,
                bands,
                outsideSample,
                cascade,
                queue,
                callCost,
                worstFires,
                sample);
    }
}
