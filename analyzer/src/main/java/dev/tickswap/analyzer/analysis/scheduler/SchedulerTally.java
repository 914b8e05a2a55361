package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.Focus;
import dev.tickswap.analyzer.analysis.Timeline;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.queue.ActiveTime;
import dev.tickswap.analyzer.analysis.queue.EngineTally;
import dev.tickswap.analyzer.analysis.queue.EngineTotals;
import dev.tickswap.analyzer.analysis.queue.QueueDepth;
import dev.tickswap.analyzer.analysis.skew.Intervals;
import dev.tickswap.analyzer.analysis.skew.StoppedTime;
import dev.tickswap.analyzer.recording.SchedulerHistory;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Measures one scheduler's {@link SchedulerHistory} within a {@link Window}. It is small, since there can be very many;
 * the figures of its timers go to its group.
 */
public final class SchedulerTally {
    public final SchedulerHistory history = new SchedulerHistory();
    public final Intervals cascades = new Intervals();

    /** Set before its first timer is counted. */
    @Nullable
    GroupTally group;

    /** The number of the last chunk that mentioned it. */
    int lastChunk;

    /** Whether its name or site has matched the {@link Focus}. It stays so, should the name change. */
    public boolean matched;

    /** Whether a task that matches the {@link Focus} has been seen on it. */
    public boolean hostsMatch;

    /** The statistics that the {@link Timeline}'s sum of all queues holds for it. */
    public Event.@Nullable Stats charted;

    private final Window window;
    /** One for each generation of the history, and one before the first is known. */
    private final List<OnEngine> onEngines = new ArrayList<>(List.of(new OnEngine()));

    private final LongRunWatch longRuns = new LongRunWatch();
    private boolean olderThanRecording;
    private Totals baseline = Totals.ZERO;
    private Incidents incidents = Incidents.NONE;

    /** What has been counted of one generation. */
    public static final class OnEngine {
        /** Set before its first timer is counted. */
        @Nullable
        EngineTally figures;

        // The events that were counted, to set against the totals.
        public long adds;
        public long fires;
        public long cancels;

        /** The adds that those events stand for. */
        public long weighedAdds;

        public long rearmed;
        private int index;
        private QueueDepth queue = QueueDepth.EMPTY;
        private long maxSkewNanos;

        public int index() {
            return index;
        }

        Totals recorded() {
            return Totals.of(adds, fires, cancels);
        }
    }

    /** One set of statistics, with the greatest depth that the window saw since the previous set. */
    public record Reading(
            SchedulerTally scheduler, Event.Stats stats, boolean first, long sinceNanos, long peakDepth) {}

    SchedulerTally(Window window) {
        this.window = window;
    }

    public void incident(Incidents incident) {
        incidents = incidents.plus(incident);
    }

    /** Takes statistics that are {@linkplain SchedulerHistory#isNews news}. */
    public Reading update(Event.Stats stats, StoppedTime stops) {
        Event.Stats previous = history.last();
        history.see(stats);
        boolean handOver = previous != null && previous.generation() != stats.generation();
        if (handOver) {
            onEngines.add(new OnEngine());
            onEngines.get(onEngines.size() - 1).index = onEngines.size() - 1;
        }
        if (previous == null) {
            olderThanRecording = history.created() == null && window.startsAfter(stats.createdEpochMillis());
        }
        // The first statistics of an older scheduler are all about the time before the recording.
        boolean earlier = previous == null && olderThanRecording;
        long sinceNanos = previous != null ? previous.timeNanos() : startNanos();
        boolean measured = !earlier && window.measures(sinceNanos);
        if (earlier || !window.measures(stats.timeNanos())) {
            baseline = stats.totals();
        } else if (!measured) {
            baseline = baseline.combine(
                    stats.totals(), (from, to) -> window.interpolate(sinceNanos, from, stats.timeNanos(), to));
        }
        long peak = 0;
        if (window.measures(stats.timeNanos())) {
            OnEngine now = onEngines.get(onEngines.size() - 1);
            peak = Math.max(stats.depth(), measured ? stats.peakDepth() : 0);
            // The cancelled tasks at a hand-over are those that the old engine kept.
            long cancelled = handOver ? 0 : stats.cancelledHeld();
            now.queue = now.queue.plus(new QueueDepth(peak, 0, cancelled, stats.depth()));
            now.maxSkewNanos = Math.max(now.maxSkewNanos, measured ? stats.maxSkewNanos() : 0);
        }
        incident(longRuns.update(previous, stats, sinceNanos, stops));
        return new Reading(this, stats, previous == null, sinceNanos, peak);
    }

    /** Its creation, or the recording's start if that was not recorded. */
    long startNanos() {
        Event.Created created = history.created();
        return created != null ? created.timeNanos() : window.startNanos();
    }

    public OnEngine at(long timeNanos) {
        return onEngines.get(onEngines.size() == 1 ? 0 : history.indexAt(timeNanos));
    }

    Setup setupOf(OnEngine onEngine) {
        return history.isDescribed() ? history.generations().get(onEngine.index).setup() : history.setup();
    }

    /** Whether anything has been read that says where the scheduler comes from. */
    public boolean identified() {
        return history.isDescribed() || history.created() != null;
    }

    /** Whether it is known to have had a timer. Until then a pool has no thread to take its name from. */
    public boolean used() {
        Event.Stats last = history.last();
        return group != null || (last != null && last.totals().operations() + last.depth() + last.running() > 0);
    }

    SchedulerSummary.Site site() {
        return new SchedulerSummary.Site(
                history.kind(), history.createdAt(), history.setup().asConfigured());
    }

    boolean olderThanRecording() {
        return olderThanRecording;
    }

    Incidents incidents() {
        return incidents.plus(longRuns.inProgress());
    }

    /** The events that were counted, on all engines. */
    Totals recorded() {
        return onEngines.stream().map(OnEngine::recorded).reduce(Totals.ZERO, Totals::plus);
    }

    /** Divides the totals, which count from its creation, among its generations; oldest first. */
    void forEachEngine(BiConsumer<OnEngine, EngineTotals> sink) {
        List<SchedulerHistory.Generation> generations = history.generations();
        Event.Stats last = history.last();
        Totals before = Totals.ZERO;
        long fromNanos = startNanos();
        for (OnEngine onEngine : onEngines) {
            boolean current = onEngine.index == onEngines.size() - 1;
            Totals upTo;
            long untilNanos;
            if (current) {
                // A killed JVM's last statistics are up to a second older than its last events.
                upTo = (last == null ? Totals.ZERO : last.totals()).combine(recorded(), Math::max);
                untilNanos = Math.min(history.endedNanos(), window.endNanos());
            } else {
                Event.Stats end = generations.get(onEngine.index).last();
                upTo = end.totals();
                untilNanos = end.timeNanos();
            }
            long left = current && last != null && !last.ended() ? last.depth() : 0;
            sink.accept(
                    onEngine,
                    new EngineTotals(
                            setupOf(onEngine),
                            new ActiveTime(
                                    window.offsetOf(fromNanos),
                                    window.offsetOf(untilNanos),
                                    Math.max(0, untilNanos - fromNanos),
                                    current),
                            upTo.minus(before),
                            baseline.combine(upTo, Math::min).minus(baseline.combine(before, Math::min)),
                            onEngine.rearmed,
                            onEngine.queue.plus(new QueueDepth(0, left, 0, 0)),
                            onEngine.maxSkewNanos));
            before = upTo;
            fromNanos = untilNanos;
        }
    }
}
