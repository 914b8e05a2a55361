package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.live.LiveScheduler;
import dev.tickswap.analyzer.live.LiveStatistics;
import dev.tickswap.analyzer.recording.SchedulerHistory.Generation;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into frames. Its only clock is the time of the target's rounds of statistics, so a watcher that falls
 * behind still shows true rates. Those come from the agent's totals, which sampling does not touch.
 */
final class FrameBuilder implements LiveStatistics.Listener {
    /** Rounds come about once a second, so the one nearest to the interval may be this much short of it. */
    private static final long HALF_A_ROUND_NANOS = 500_000_000;

    /** A run that has held its thread this long comes first, whatever the rates. */
    private static final long STUCK_NANOS = 1_000_000_000;

    private static final Comparator<Frame.Row> BUSIEST_FIRST = Comparator.comparing(FrameBuilder::needsAttention)
            .thenComparingDouble(FrameBuilder::busyness)
            .thenComparingLong(row -> row.stats().depth())
            .reversed()
            .thenComparingLong(row -> row.stats().schedulerId());

    private final long intervalNanos;
    private final LiveStatistics statistics = new LiveStatistics(this);

    /** Keeps a scheduler that ended until it has been in a frame. */
    private final Map<LiveScheduler, WatchedScheduler> watched = new HashMap<>();

    private long windowStartNanos = Long.MAX_VALUE;
    private long latestRoundNanos = Long.MIN_VALUE;
    private boolean firstFrame = true;

    FrameBuilder(Duration interval) {
        this.intervalNanos = interval.toNanos();
    }

    /** Returns a frame if one is due. The first comes as soon as there is a rate to show. */
    @Nullable
    Frame read(List<Event> batch) {
        statistics.read(batch);
        List<LiveScheduler> schedulers = statistics.schedulers();
        schedulers.forEach(this::watch);
        for (Event event : batch) {
            // This one comes with every round, even in a JVM that has no scheduler.
            if (event instanceof Event.ProcessCpu round) {
                windowStartNanos = firstFrame ? Math.min(windowStartNanos, round.timeNanos()) : windowStartNanos;
                latestRoundNanos = Math.max(latestRoundNanos, round.timeNanos());
            }
        }
        long dueAfterNanos = firstFrame ? HALF_A_ROUND_NANOS : intervalNanos - HALF_A_ROUND_NANOS;
        if (latestRoundNanos < windowStartNanos || latestRoundNanos - windowStartNanos < dueAfterNanos) {
            return null;
        }
        List<Frame.Row> rows = watched.values().stream()
                .filter(WatchedScheduler::hasRow)
                .map(scheduler -> scheduler.closeWindow(latestRoundNanos - windowStartNanos))
                .sorted(BUSIEST_FIRST)
                .toList();
        watched.keySet().retainAll(Set.copyOf(schedulers));
        windowStartNanos = latestRoundNanos;
        firstFrame = false;
        return new Frame(latestRoundNanos, rows);
    }

    @Override
    public void fired(LiveScheduler scheduler, Generation generation, Event.Fire fire, int weight) {
        watch(scheduler).addSkew(generation, fire.skewNanos(), weight);
    }

    @Override
    public void cascaded(LiveScheduler scheduler, Generation generation, Event.Cascade cascade) {
        watch(scheduler).addCascade(generation, cascade.durationNanos(), cascade.weight());
    }

    /** One that has just been swapped has no rates yet, and keeps the place that it had. */
    private static double busyness(Frame.Row row) {
        double rate = row.addsPerSecond() + row.firesPerSecond();
        return !Double.isNaN(rate)
                ? rate
                : row.earlier().isEmpty() ? 0 : busyness(row.earlier().get(0));
    }

    private static boolean needsAttention(Frame.Row row) {
        Event.Stats.Run run = row.stats().longestRun();
        return row.stats().state() == State.DIED
                || !row.deaths().isEmpty()
                || (run != null && run.forNanos() >= STUCK_NANOS);
    }

    private WatchedScheduler watch(LiveScheduler scheduler) {
        return watched.computeIfAbsent(scheduler, WatchedScheduler::new);
    }
}
