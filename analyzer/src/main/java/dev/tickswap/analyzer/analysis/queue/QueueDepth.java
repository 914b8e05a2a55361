package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.measure.Sums;
import java.util.List;

/**
 * How full queues were. For several schedulers, the peaks are those of the fullest single queue.
 *
 * @param peak the most tasks queued at any moment, exact
 * @param last the tasks queued at the end, in all the queues
 * @param peakCancelled the most cancelled tasks seen queued, looking once a second
 * @param depthAtPeakCancelled all the tasks in that queue at that time
 * @param levels a wheel's timers by place when it was seen fullest: its heap, then each level from the finest
 */
public record QueueDepth(long peak, long last, long peakCancelled, long depthAtPeakCancelled, List<Long> levels) {
    public static final QueueDepth EMPTY = new QueueDepth(0, 0, 0, 0, List.of());

    public QueueDepth plus(QueueDepth other) {
        QueueDepth mostCancelled = other.peakCancelled > peakCancelled ? other : this;
        boolean otherFuller = Sums.sum(other.levels, Long::longValue) > Sums.sum(levels, Long::longValue);
        return new QueueDepth(
                Math.max(peak, other.peak),
                last + other.last,
                mostCancelled.peakCancelled,
                mostCancelled.depthAtPeakCancelled,
                otherFuller ? other.levels : levels);
    }
}
