package dev.tickswap.analyzer.watch;

import static java.util.Objects.requireNonNull;

import dev.tickswap.analyzer.live.LiveScheduler;
import dev.tickswap.analyzer.recording.SchedulerHistory.Generation;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.Setup;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.PackedHistogram;
import org.jspecify.annotations.Nullable;

/** One watched scheduler: the skew and cascade time under each of its engines. */
final class WatchedScheduler {
    private static final double SECOND_NANOS = 1e9;
    private static final int MAX_EARLIER = 4;
    /** A few timers in less time than this would make a wild rate. */
    private static final long SHORTEST_SPAN_NANOS = 250_000_000;

    private final LiveScheduler scheduler;

    private final Map<Integer, Tally> inWindow = new HashMap<>();
    private final Map<Integer, Tally> sinceStart = new HashMap<>();
    /** The statistics with which the last frame ended. */
    private Event.@Nullable Stats mark;

    /** What the last new statistics added, and in what time. With many schedulers, not every round has them. */
    private Totals done = Totals.ZERO;

    private long doneInNanos;

    private static final class Tally {
        /** Packed, as most schedulers fire little and a plain histogram is large. */
        final Histogram skew = new PackedHistogram(3);

        long cascadeNanos;
        long fires;
        boolean estimated;
    }

    WatchedScheduler(LiveScheduler scheduler) {
        this.scheduler = scheduler;
    }

    void addSkew(Generation generation, long nanos, int weight) {
        Tally tally = tally(generation);
        tally.skew.recordValueWithCount(Math.max(0, nanos), weight);
        tally.fires++;
        tally.estimated |= weight > 1;
    }

    void addCascade(Generation generation, long nanos, int weight) {
        Tally tally = tally(generation);
        tally.cascadeNanos += weight * nanos;
        tally.estimated |= weight > 1;
    }

    private Tally tally(Generation generation) {
        return inWindow.computeIfAbsent(generation.number(), number -> new Tally());
    }

    /** One that ended in this window is shown a last time. */
    boolean hasRow() {
        return scheduler.isPresent() || !(mark == null ? scheduler.endedBeforeItWasSeen() : mark.ended());
    }

    /** The figures since the last call.  */
    Frame.Row closeWindow(long windowNanos) {
        List<Generation> generations = scheduler.history().generations();
        Generation current = generations.get(generations.size() - 1);
        Event.Stats last = current.last();
        inWindow.forEach((number, tally) -> {
            Tally all = sinceStart.computeIfAbsent(number, unseen -> new Tally());
            all.skew.add(tally.skew);
            all.cascadeNanos += tally.cascadeNanos;
            all.fires += tally.fires;
            all.estimated |= tally.estimated;
        });
        boolean marked = mark != null && mark.generation() == current.number();
        boolean swapped = !marked && generations.size() > 1;
        boolean born = mark == null && !swapped && scheduler.history().created() != null;
        Event.Stats start = marked ? requireNonNull(mark) : current.first();
        long spanNanos = last.timeNanos() - start.timeNanos();
        if (!last.equals(mark) || last.ended() || doneInNanos < SHORTEST_SPAN_NANOS) {
            // The agent writes no statistics of an idle scheduler among many, so it may have been idle for most of the
            // span.
            boolean woke = marked && done.operations() == 0 && spanNanos > 2 * windowNanos;
            done = born ? last.totals() : last.totals().minus(start.totals());
            doneInNanos = swapped || (!born && !woke && !last.ended() && spanNanos >= SHORTEST_SPAN_NANOS)
                    ? spanNanos
                    : windowNanos;
        }
        Frame.Row row =
                row(last, done, doneInNanos, inWindow.get(current.number()), earlier(generations), scheduler.deaths());
        mark = last;
        inWindow.clear();
        return row;
    }

    /** The last stretch on each of the setups that it had before. */
    private List<Frame.Row> earlier(List<Generation> generations) {
        List<Frame.Row> rows = new ArrayList<>();
        Set<Setup> shown = new HashSet<>();
        for (int index = generations.size() - 2; index >= 0; index--) {
            Generation past = generations.get(index);
            if (rows.size() < MAX_EARLIER && shown.add(past.setup().inEffect())) {
                rows.add(row(
                        past.last(),
                        past.last().totals().minus(past.first().totals()),
                        past.last().timeNanos() - past.first().timeNanos(),
                        sinceStart.get(past.number()),
                        List.of(),
                        List.of()));
            } else {
                sinceStart.remove(past.number());
            }
        }
        return rows;
    }

    private static Frame.Row row(
            Event.Stats stats,
            Totals done,
            long spanNanos,
            @Nullable Tally tally,
            List<Frame.Row> earlier,
            List<Event.Failure> deaths) {
        double seconds = spanNanos < SHORTEST_SPAN_NANOS ? Double.NaN : spanNanos / SECOND_NANOS;
        return new Frame.Row(
                stats,
                done.added() / seconds,
                done.fired() / seconds,
                tally == null ? 0 : tally.fires,
                tally == null ? 0 : tally.skew.getValueAtPercentile(50),
                tally == null ? 0 : tally.skew.getValueAtPercentile(99),
                tally == null ? 0 : Math.round(tally.cascadeNanos / seconds),
                stats.greatestWeight() > 1 || (tally != null && tally.estimated),
                earlier,
                deaths);
    }
}
