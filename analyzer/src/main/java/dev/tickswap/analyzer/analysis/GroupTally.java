package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import dev.tickswap.analyzer.recording.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Collects the events of the schedulers that share a {@link SchedulerSummary}. */
final class GroupTally {
    /** Stands for the tasks that there was no room to tell apart. */
    static final String OTHER_TASKS = "(other tasks)";

    /** Each doubling of skew is cut into 2 to this power of bands. */
    private static final int BAND_BITS = 2;

    private final Room room;
    private final int sample;
    private final Map<String, TaskTally> tasks = new HashMap<>();
    private final @Nullable CauseTally[] bands = new CauseTally[Long.SIZE << BAND_BITS];
    private final PriorityQueue<Explained> worst =
            new PriorityQueue<>(Comparator.comparingLong(late -> late.fire.skewNanos()));
    private final CascadeTally cascades;
    private long rearmed;

    // From the schedulers that have been retired.
    private SchedulerSummary.Site site;
    private @Nullable String name;
    private final SortedMap<String, Long> states = new TreeMap<>();
    private long olderThanRecording;
    private Totals totals = Totals.ZERO;
    private Totals baseline = Totals.ZERO;
    private QueueDepth queue = QueueDepth.EMPTY;
    private long maxSkewNanos;
    private Incidents incidents = Incidents.NONE;

    /** The memory that all groups of a recording share. */
    static final class Room {
        static final int MAX_TASKS = 4096;

        private final Tally.Budget histograms = new Tally.Budget(3, 96);
        private int tasks;
    }

    private record Explained(Event.Fire fire, Causes causes) {}

    GroupTally(SchedulerSummary.Site site, Room room) {
        this.site = site;
        this.room = room;
        this.sample = site.setup().sample();
        this.cascades = new CascadeTally(room.histograms);
    }

    /** How many timers each recorded one stands for. */
    int sample() {
        return sample;
    }

    TaskTally task(String task) {
        TaskTally known = tasks.get(task);
        if (known != null) {
            return known;
        }
        String key = room.tasks < Room.MAX_TASKS ? task : OTHER_TASKS;
        room.tasks = Math.min(Room.MAX_TASKS, room.tasks + 1);
        return tasks.computeIfAbsent(key, unused -> new TaskTally(key, room.histograms));
    }

    void fire(Event.Fire fire, Causes causes) {
        task(fire.task()).fire(fire, causes, sample);
        rearmed += fire.periodNanos() > 0 ? sample : 0;
        int index = bandOf(fire.skewNanos());
        CauseTally band = bands[index];
        if (band == null) {
            band = new CauseTally();
            bands[index] = band;
        }
        band.record(causes, sample);
        if (worst.size() < Figures.WORST_FIRES) {
            worst.add(new Explained(fire, causes));
        } else if (fire.skewNanos() > worst.element().fire.skewNanos()) {
            worst.remove();
            worst.add(new Explained(fire, causes));
        }
    }

    void cascade(Event.Cascade batch) {
        cascades.record(batch);
    }

    /** Takes in a scheduler of which nothing more will be read. */
    void retire(SchedulerTrack track) {
        site = track.site();
        name = name == null || name.equals(track.name()) ? track.name() : SchedulerSummary.nameOfSite(site.createdAt());
        states.merge(track.state(), 1L, Long::sum);
        olderThanRecording += track.olderThanRecording() ? 1 : 0;
        totals = totals.plus(track.totals());
        baseline = baseline.plus(track.baseline());
        queue = queue.plus(track.queue());
        maxSkewNanos = Math.max(maxSkewNanos, track.maxSkewNanos());
        incidents = incidents.plus(track.incidents());
    }

    /** Call when all its schedulers have been retired. {@code manyNames} marks a site's group for the overflow. */
    SchedulerSummary summary(boolean manyNames, String host, long startNanos, Map<String, String> sites) {
        String label = manyNames || name == null ? SchedulerSummary.nameOfSite(site.createdAt()) : name;
        BiFunction<Event.Fire, Causes, LateFire> describe = (fire, causes) -> new LateFire(
                Math.max(0, fire.timeNanos() - startNanos),
                host,
                label,
                fire.task(),
                fire.skewNanos(),
                fire.periodNanos(),
                causes,
                causes.busyWorkerNanos() > 0 ? fire.blockedBy() : null);
        List<TaskSummary> summaries = Sums.each(tasks.values(), task -> task.summary(sites, describe));
        Figures figures = new Figures(
                totals,
                baseline,
                rearmed,
                Distribution.merge(Sums.each(summaries, TaskSummary::skew))
                        .withMaxAtLeast(sample > 1 ? maxSkewNanos : 0),
                Distribution.merge(Sums.each(summaries, TaskSummary::run)),
                bands(),
                cascades.cascades(),
                queue,
                Sums.top(
                        Sums.each(worst, late -> describe.apply(late.fire, late.causes)),
                        LateFire::skewNanos,
                        Figures.WORST_FIRES),
                sample);
        return new SchedulerSummary(
                label,
                site.kind(),
                site.createdAt(),
                site.setup(),
                states,
                olderThanRecording,
                figures,
                SchedulerSummary.latestFirst(summaries),
                incidents);
    }

    private List<SkewBand> bands() {
        List<SkewBand> filled = new ArrayList<>();
        for (int index = 0; index < bands.length; index++) {
            CauseTally band = bands[index];
            if (band != null) {
                filled.add(new SkewBand(startOfBand(index), band.fires(), band.causes()));
            }
        }
        return List.copyOf(filled);
    }

    /** A band is a skew's highest bit and the few after it. */
    private static int bandOf(long skewNanos) {
        int dropped = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(skewNanos) - 1 - BAND_BITS);
        return skewNanos <= 0 ? 0 : (dropped << BAND_BITS) + (int) (skewNanos >>> dropped);
    }

    private static long startOfBand(int index) {
        int dropped = Math.max(0, (index >> BAND_BITS) - 1);
        return (long) (index - (dropped << BAND_BITS)) << dropped;
    }
}
