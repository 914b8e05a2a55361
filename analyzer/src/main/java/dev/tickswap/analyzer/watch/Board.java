package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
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

    private static final double SECOND_NANOS = 1e9;
    /** Rounds come about once a second, so the one nearest to the interval may be this much short of it. */
    private static final long HALF_A_ROUND_NANOS = 500_000_000;
    /** The agent repeats a dead Timer's statistics in each chunk for as long as it remembers it. */
    private static final long FORGET_NANOS = LeasedRecording.LEASE.toNanos();

    /** A run that has held its thread this long comes first, whatever the rates. */
    private static final long STUCK_NANOS = 1_000_000_000;

    private static final Comparator<Frame.Row> BUSIEST_FIRST = Comparator.comparing(Board::needsAttention)
            .thenComparingDouble(row -> row.addsPerSecond() + row.firesPerSecond())
            .thenComparingLong(row -> row.stats().depth())
            .reversed()
            .thenComparingLong(row -> row.stats().schedulerId());

    private final long intervalNanos;
    private final Map<Long, Track> tracks = new HashMap<>();
    private long windowStartNanos = Long.MAX_VALUE;
    private long latestRoundNanos = Long.MIN_VALUE;
    private boolean firstFrame = true;

    private static final class Track {
        /** Null while nothing has fired: most schedulers are idle, and a histogram is large. */
        @Nullable
        Histogram skew;

        Event.@Nullable Stats earliest;
        Event.@Nullable Stats latest;
        boolean createdInWindow;
        long cascadeNanos;
    }

    Board(Duration interval) {
        this.intervalNanos = interval.toNanos();
    }

    void see(Event event) {
        if (event instanceof Event.Fire fire) {
            Track track = track(fire);
            if (track.skew == null) {
                track.skew = new Histogram(3);
            }
            track.skew.recordValue(Math.max(0, fire.skewNanos()));
        } else if (event instanceof Event.Cascade cascade) {
            track(cascade).cascadeNanos += cascade.durationNanos();
        } else if (event instanceof Event.Created created) {
            track(created).createdInWindow = true;
        } else if (event instanceof Event.Stats stats) {
            Track track = track(stats);
            if (track.earliest == null || stats.timeNanos() < track.earliest.timeNanos()) {
                track.earliest = stats;
            }
            if (track.latest == null || stats.timeNanos() > track.latest.timeNanos()) {
                track.latest = stats;
            }
        } else if (event instanceof Event.ProcessCpu round) {
            // This one comes with every round, even in a JVM that has no scheduler.
            windowStartNanos = firstFrame ? Math.min(windowStartNanos, round.timeNanos()) : windowStartNanos;
            latestRoundNanos = Math.max(latestRoundNanos, round.timeNanos());
        }
    }

    /** Call after each batch of events. The first frame comes as soon as there is a rate to show. */
    @Nullable
    Frame frameIfDue() {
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
        Event.Stats earliest = track.earliest;
        Event.Stats latest = track.latest;
        if (earliest == null || latest == null) {
            return track.createdInWindow;
        }
        boolean lasts =
                latest.state().equals("died") ? latestRoundNanos - latest.timeNanos() < FORGET_NANOS : !latest.ended();
        // One that ended in this window is shown a last time. The agent also repeats those that ended long ago.
        if (lasts || track.createdInWindow || !earliest.ended()) {
            rows.add(row(track, earliest, latest));
        }
        track.earliest = latest;
        track.createdInWindow = false;
        track.skew = null;
        track.cascadeNanos = 0;
        return lasts;
    }

    private Frame.Row row(Track track, Event.Stats earliest, Event.Stats latest) {
        double windowSeconds = (latestRoundNanos - windowStartNanos) / SECOND_NANOS;
        long spanNanos = latest.timeNanos() - earliest.timeNanos();
        Totals done = track.createdInWindow ? latest.totals() : latest.totals().minus(earliest.totals());
        boolean wholeWindow = !track.createdInWindow && !latest.ended() && spanNanos > 0;
        double seconds = wholeWindow ? spanNanos / SECOND_NANOS : windowSeconds;
        Histogram skew = track.skew;
        return new Frame.Row(
                latest,
                done.added() / seconds,
                done.fired() / seconds,
                skew == null ? 0 : skew.getTotalCount(),
                skew == null ? 0 : skew.getValueAtPercentile(50),
                skew == null ? 0 : skew.getValueAtPercentile(99),
                Math.round(track.cascadeNanos / windowSeconds));
    }

    private static boolean needsAttention(Frame.Row row) {
        Event.Stats.Run run = row.stats().longestRun();
        return row.stats().state().equals("died") || (run != null && run.forNanos() >= STUCK_NANOS);
    }

    private Track track(Event.OfScheduler event) {
        return tracks.computeIfAbsent(event.schedulerId(), id -> new Track());
    }
}
