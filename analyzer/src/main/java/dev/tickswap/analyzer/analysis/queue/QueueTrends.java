package dev.tickswap.analyzer.analysis.queue;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.measure.Trend;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Follows the queues of some schedulers over time: how many live tasks they hold, and whether a stall has ended. */
public final class QueueTrends implements Observer {
    private static final int KEPT = 64;
    /** Past the first few, a queue is followed once it is this deep. */
    private static final int DEEP = 100;

    private final Map<Long, Trend> live = new HashMap<>();
    /** The total of runs at which each scheduler that is stalled stands. */
    private final Map<Long, Long> stalledAt = new HashMap<>();

    /** By scheduler id. */
    public static Stream<Map.Entry<Long, Trend.Rise>> rises(SchedulerSummary scheduler) {
        return scheduler.observed(QueueTrends.class).stream()
                .flatMap(trends -> trends.live.entrySet().stream())
                .flatMap(queue -> queue.getValue().rise().map(rise -> Map.entry(queue.getKey(), rise)).stream());
    }

    /** Whether the scheduler started no task after this observation. */
    public static boolean lasted(SchedulerSummary scheduler, EvidenceEvent.QueueStalled stall) {
        return scheduler.observed(QueueTrends.class).stream()
                .anyMatch(trends -> trends.stalledAt.getOrDefault(stall.schedulerId(), -1L) == stall.fired());
    }

    @Override
    public void see(Event event) {
        if (event instanceof Event.Stats stats) {
            int tasks = stats.depth() - stats.cancelledHeld();
            long id = stats.schedulerId();
            // A shutdown empties the queue, which says nothing of how it was doing.
            if (stats.state() == State.RUNNING
                    && (live.containsKey(id) || live.size() < (tasks >= DEEP ? KEPT : KEPT / 8))) {
                live.computeIfAbsent(id, unused -> new Trend()).add(stats.timeNanos(), tasks);
            }
            stalledAt.computeIfPresent(id, (unused, fired) -> stats.totals().fired() > fired ? null : fired);
        } else if (event instanceof EvidenceEvent.QueueStalled stall
                && (stalledAt.size() < KEPT || stalledAt.containsKey(stall.schedulerId()))) {
            stalledAt.put(stall.schedulerId(), stall.fired());
        }
    }
}
