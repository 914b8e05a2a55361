package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Setup;
import dev.tickswap.analyzer.recording.Totals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one scheduler through its statistics. It is small, since there can be very many; figures go to its group. */
final class SchedulerTrack {
    private final Window window;
    final Intervals cascades = new Intervals();

    /** Set before its first timer is counted. */
    @Nullable
    GroupTally group;

    /** The number of the last chunk that mentioned it. */
    int lastChunk;

    // The events that were counted, to set against the totals.
    long adds;
    long fires;
    long cancels;

    private Event.@Nullable Created created;
    private Event.@Nullable Stats last;
    private boolean olderThanRecording;
    private Totals baseline = Totals.ZERO;
    private QueueDepth queue = QueueDepth.EMPTY;
    private long maxSkewNanos;
    private long lastRunStartedNanos;
    private Incidents.@Nullable LongRun longRun;
    private Incidents incidents = Incidents.NONE;

    SchedulerTrack(Window window) {
        this.window = window;
    }

    void created(Event.Created event) {
        created = event;
    }

    void incident(Incidents incident) {
        incidents = incidents.plus(incident);
    }

    /** Takes the next statistics, and returns those that they replace. */
    Event.@Nullable Stats update(Event.Stats stats) {
        Event.Stats previous = last;
        last = stats;
        if (previous == null) {
            olderThanRecording = created == null && window.startsAfter(stats.createdEpochMillis());
        }
        // The first statistics of an older scheduler are all about the time before the recording.
        boolean history = previous == null && olderThanRecording;
        long sinceNanos =
                previous != null ? previous.timeNanos() : created != null ? created.timeNanos() : window.startNanos();
        boolean measured = !history && window.measures(sinceNanos);
        if (history || !window.measures(stats.timeNanos())) {
            baseline = stats.totals();
        } else if (!measured) {
            baseline = baseline.combine(
                    stats.totals(),
                    (earlier, later) -> window.interpolate(sinceNanos, earlier, stats.timeNanos(), later));
        }
        if (window.measures(stats.timeNanos())) {
            long peak = Math.max(stats.depth(), measured ? stats.peakDepth() : 0);
            queue = queue.plus(new QueueDepth(peak, 0, stats.cancelledHeld(), stats.depth(), stats.levels()));
            maxSkewNanos = Math.max(maxSkewNanos, measured ? stats.maxSkewNanos() : 0);
        }
        watchRun(previous, stats, sinceNanos);
        return previous;
    }

    private void watchRun(Event.@Nullable Stats previous, Event.Stats stats, long sinceNanos) {
        if (previous == null || previous.totals().fired() != stats.totals().fired()) {
            lastRunStartedNanos = sinceNanos;
        }
        Event.Stats.Run before = previous == null ? null : previous.longestRun();
        Event.Stats.Run now = stats.longestRun();
        boolean sameRun = before != null
                && now != null
                && before.timerId() == now.timerId()
                && before.forNanos() <= now.forNanos();
        if (longRun != null && !sameRun) {
            // One that ends only because shutdownNow interrupts it was stuck all the same.
            boolean returned = stats.state().equals("running");
            incident(Incidents.of(new Incidents.LongRun(
                    longRun.task(), longRun.thread(), longRun.forNanos(), returned, longRun.starved())));
            longRun = null;
        }
        if (now != null && now.forNanos() >= Incidents.LONG_RUN_NANOS) {
            boolean idle = stats.timeNanos() - lastRunStartedNanos >= Incidents.LONG_RUN_NANOS;
            long starved = idle ? stats.depth() - stats.cancelledHeld() : 0;
            longRun = new Incidents.LongRun(now.task(), now.thread(), now.forNanos(), false, starved);
        }
    }

    /** Whether statistics of this time are news. Two threads write them, so they can be read out of order. */
    boolean isNews(Event.Stats stats) {
        return last == null || (stats.timeNanos() >= last.timeNanos() && !(last.ended() && !stats.ended()));
    }

    /** Whether anything has been read that says where the scheduler comes from. */
    boolean identified() {
        return last != null || created != null;
    }

    SchedulerSummary.Site site() {
        if (last != null) {
            return new SchedulerSummary.Site(last.kind(), last.createdAt(), last.setup());
        }
        String engine = created == null ? Event.UNKNOWN : created.engine();
        Setup setup = new Setup(engine, engine, null, 0, null, Event.UNKNOWN, Event.UNKNOWN, Event.UNKNOWN, 1, false);
        return created == null
                ? new SchedulerSummary.Site(Event.UNKNOWN, Event.UNKNOWN, setup)
                : new SchedulerSummary.Site(created.kind(), created.createdAt(), setup);
    }

    String name() {
        return last == null ? site().createdAt() : last.name();
    }

    String state() {
        return last == null ? "running" : last.state();
    }

    boolean ended() {
        return last != null && last.ended();
    }

    boolean olderThanRecording() {
        return olderThanRecording;
    }

    /** A killed JVM's last statistics are up to a second older than its last events. */
    Totals totals() {
        return (last == null ? Totals.ZERO : last.totals()).combine(recorded(), Math::max);
    }

    Totals recorded() {
        return Totals.of(adds, fires, cancels);
    }

    Totals baseline() {
        return baseline;
    }

    QueueDepth queue() {
        return queue.plus(new QueueDepth(0, last == null || last.ended() ? 0 : last.depth(), 0, 0, List.of()));
    }

    long maxSkewNanos() {
        return maxSkewNanos;
    }

    Incidents incidents() {
        return longRun == null ? incidents : incidents.plus(Incidents.of(longRun));
    }
}
