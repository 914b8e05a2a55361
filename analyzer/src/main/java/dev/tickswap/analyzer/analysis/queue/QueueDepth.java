package dev.tickswap.analyzer.analysis.queue;

/**
 * How full queues were. For several schedulers, the peaks are those of the fullest single queue.
 *
 * @param peak the most tasks queued at any moment, exact
 * @param last the tasks queued at the end, in all the queues
 * @param peakCancelled the most cancelled tasks seen queued, looking once a second
 * @param depthAtPeakCancelled all the tasks in that queue at that time
 */
public record QueueDepth(long peak, long last, long peakCancelled, long depthAtPeakCancelled) {
    public static final QueueDepth EMPTY = new QueueDepth(0, 0, 0, 0);

    public QueueDepth plus(QueueDepth other) {
        QueueDepth mostCancelled = other.peakCancelled > peakCancelled ? other : this;

        return new QueueDepth(
                Math.max(peak, other.peak),
                last + other.last,
                mostCancelled.peakCancelled,
                mostCancelled.depthAtPeakCancelled);
    }
}
