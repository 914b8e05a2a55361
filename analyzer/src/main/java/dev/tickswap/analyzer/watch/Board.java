package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.attach.EventFeed;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into frames. Its only clock is the time of the target's rounds of statistics, so a watcher that falls
 * behind still shows true rates. Those come from the agent's totals, which sampling does not touch.
 */
final class Board {
    static final List<String> EVENTS = Stream.of(
                    "SchedulerStats", "SchedulerCreated", "ProcessCpu", "TimerFire", "TimerCascade")
            .map(name -> "tickswap." + name)
            .toList();

    /** Rounds come about once a second, so the one nearest to the interval may be this much short of it. */
    private static final long HALF_A_ROUND_NANOS = 500_000_000;
    /** The agent repeats a dead Timer's statistics in each chunk for as long as it remembers it. */
    private static final long FORGET_NANOS = EventFeed.LEASE.toNanos();

    /** A run that has held its thread this long comes first, whatever the rates. */
    private static final long STUCK_NANOS = 1_000_000_000;

    private static final Comparator<Frame.Row> BUSIEST_FIRST = Comparator.comparing(Board::needsAttention)
            .thenComparingDouble(Board::busyness)
            .thenComparingLong(row -> row.stats().depth())
            .reversed()
            .thenComparingLong(row -> row.stats().schedulerId());

    private final long intervalNanos;
    private final Map<Long, Track> tracks = new HashMap<>();
    private final List<Event.OfScheduler> batch = new ArrayList<>();
    private long windowStartNanos = Long.MAX_VALUE;
    private long latestRoundNanos = Long.MIN_VALUE;
    private boolean firstFrame = true;

    Board(Duration interval) {
        this.intervalNanos = interval.toNanos();
    }

    void see(Event event) {
        if (event instanceof Event.Fire || event instanceof Event.Cascade) {
            batch.add((Event.OfScheduler) event);
        } else if (event instanceof Event.OfScheduler described) {
            track(described).history.see(described);
        } else if (event instanceof Event.ProcessCpu round) {
            // This one comes with every round, even in a JVM that has no scheduler.
            windowStartNanos = firstFrame ? Math.min(windowStartNanos, round.timeNanos()) : windowStartNanos;
            latestRoundNanos = Math.max(latestRoundNanos, round.timeNanos());
        }
    }

    /** Call after each batch of events. The first frame comes as soon as there is a rate to show. */
    @Nullable
    Frame frameIfDue() {
        batch.forEach(event -> track(event).count(event));
        batch.clear();
        long dueAfterNanos = firstFrame ? HALF_A_ROUND_NANOS : intervalNanos - HALF_A_ROUND_NANOS;
        if (latestRoundNanos < windowStartNanos || latestRoundNanos - windowStartNanos < dueAfterNanos) {
            return null;
        }
        List<Frame.Row> rows = new ArrayList<>();
        tracks.values().removeIf(track -> !closeWindow(track, rows));
        rows.sort(BUSIEST_FIRST);
        windowStartNanos = latestRoundNanos;
        firstFrame = false;
        return new Frame(latestRoundNanos, rows);
    }

    /** Adds the track's row, if it has one, and returns whether the track is still needed. */
    private boolean closeWindow(Track track, List<Frame.Row> rows) {
        Event.Stats latest = track.history.last();
        if (latest == null) {
            return track.history.created() != null;
        }
        boolean lasts =
                latest.state() == State.DIED ? latestRoundNanos - latest.timeNanos() < FORGET_NANOS : !latest.ended();
        // One that ended in this window is shown a last time.
        if (lasts || !track.endedBeforeWindow()) {
            rows.add(track.closeWindow(latestRoundNanos - windowStartNanos));
        }
        return lasts;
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
        return row.stats().state() == State.DIED || (run != null && run.forNanos() >= STUCK_NANOS);
    }

    private Track track(Event.OfScheduler event) {
        return tracks.computeIfAbsent(event.schedulerId(), id -> new Track());
    }
}
