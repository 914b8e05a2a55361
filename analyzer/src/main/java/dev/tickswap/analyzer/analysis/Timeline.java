package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.measure.Tally;
import dev.tickswap.analyzer.analysis.measure.Window;
import dev.tickswap.analyzer.analysis.scheduler.GroupTally;
import dev.tickswap.analyzer.analysis.scheduler.Labels;
import dev.tickswap.analyzer.analysis.scheduler.SchedulerTally;
import dev.tickswap.analyzer.analysis.skew.ExplainedFire;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Collects the {@link Slice}s of one recording. */
public final class Timeline {
    static final int MAX_SLICES = 400;

    private final long startNanos;
    private final long widthNanos;
    private final Cell[] cells;
    private AllQueues queues = AllQueues.EMPTY;

    /** The sum of every scheduler's latest statistics. */
    private record AllQueues(long depth, long cancelled, List<Long> levels) {
        static final AllQueues EMPTY = new AllQueues(0, 0, List.of());

        AllQueues plus(Event.@Nullable Stats stats, long sign) {
            if (stats == null || stats.ended()) {
                return this;
            }
            return new AllQueues(
                    depth + sign * stats.depth(),
                    cancelled + sign * stats.cancelledHeld(),
                    Sums.byPlace(levels, Sums.each(stats.levels(), timers -> sign * timers)));
        }
    }

    /** The group's name is known only at the end. */
    private record Latest(ExplainedFire fire, GroupTally group) {}

    private static final class Cell {
        final Tally skew;
        long pauseNanos;
        long stallNanos;
        long cascadeNanos;
        long moved;
        long peakDepth;

        /** The most that a queue may have held that had not been looked at yet. */
        long notSampled;

        @Nullable
        Latest latest;

        @Nullable
        AllQueues fullest;

        @Nullable
        AllQueues last;

        Cell(Tally.Budget budget) {
            skew = new Tally(budget);
        }
    }

    /** Where a time line starts, and how wide its slices are. */
    record Axis(long startNanos, long widthNanos) {
        static Axis of(Span span) {
            return new Axis(span.fromNanos(), widthFor(span.durationNanos()));
        }

        /**
         * The axis of one of several recordings. Those from about the same time share one. Others would leave most of
         * it empty, so each starts at its own start.
         */
        static Axis among(List<Span> all, Span own) {
            Span whole = all.stream().reduce(own, Span::with);
            long longestNanos = Sums.max(all, Span::durationNanos);
            return whole.durationNanos() <= 2 * longestNanos
                    ? of(whole)
                    : new Axis(own.fromNanos(), widthFor(longestNanos));
        }
    }

    Timeline(Window window, Axis axis) {
        this.startNanos = axis.startNanos;
        this.widthNanos = axis.widthNanos;
        this.cells = new Cell[(int) Math.min(MAX_SLICES, (window.endNanos() - startNanos) / widthNanos + 1)];
        Tally.Budget budget = new Tally.Budget(2, MAX_SLICES, 0);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new Cell(budget);
        }
    }

    /** The narrowest round width, from 10 ms up, with which the slices cover a duration. */
    private static long widthFor(long durationNanos) {
        for (long decade = 10_000_000; ; decade *= 10) {
            for (int factor : new int[] {1, 2, 5}) {
                if (durationNanos / (decade * factor) < MAX_SLICES) {
                    return decade * factor;
                }
            }
        }
    }

    void fire(ExplainedFire fire, int weight, GroupTally group) {
        Cell cell = cells[indexOf(fire.event().timeNanos())];
        if (!fire.event().outsideSample()) {
            cell.skew.record(fire.skewNanos(), weight);
        }
        if (cell.latest == null || fire.skewNanos() > cell.latest.fire.skewNanos()) {
            cell.latest = new Latest(fire, group);
        }
    }

    void cascade(Event.Cascade batch) {
        Cell cell = cells[indexOf(batch.timeNanos())];
        cell.cascadeNanos += batch.weight() * batch.durationNanos();
        cell.moved += (long) batch.weight() * batch.moved();
    }

    /** Takes a stretch of paused time that it has not been given before. */
    public void paused(long fromNanos, long toNanos) {
        spread(fromNanos, toNanos, (cell, nanos) -> cell.pauseNanos += nanos);
    }

    /** Likewise for a stall of the process. */
    public void stalled(long fromNanos, long toNanos) {
        spread(fromNanos, toNanos, (cell, nanos) -> cell.stallNanos += nanos);
    }

    private void spread(long fromNanos, long toNanos, ObjLongConsumer<Cell> part) {
        int last = indexOf(toNanos);
        long from = fromNanos;
        for (int i = indexOf(fromNanos); i <= last; i++) {
            long to = i == last ? toNanos : startNanos + (i + 1) * widthNanos;
            part.accept(cells[i], to - from);
            from = to;
        }
    }

    /** Takes one scheduler's next statistics. */
    void queue(SchedulerTally.Reading reading) {
        Event.Stats stats = reading.stats();
        queues = queues.plus(reading.scheduler().charted, -1).plus(stats, 1);
        reading.scheduler().charted = stats;
        int index = indexOf(stats.timeNanos());
        Cell cell = cells[index];
        if (cell.fullest == null || queues.depth >= cell.fullest.depth) {
            cell.fullest = queues;
        }
        cell.last = queues;
        for (int i = Math.min(index, indexOf(reading.sinceNanos())); i <= index; i++) {
            cells[i].peakDepth = Math.max(cells[i].peakDepth, reading.peakDepth());
        }
        if (reading.first()) {
            notSampled(reading.sinceNanos(), stats.timeNanos(), reading.peakDepth());
        }
    }

    /** Takes the time before a queue was first looked at, in which it held up to {@code depth} tasks. */
    public void notSampled(long fromNanos, long firstSampleNanos, long depth) {
        int end = firstSampleNanos == Long.MAX_VALUE ? cells.length : indexOf(firstSampleNanos);
        for (int i = indexOf(fromNanos); i < end; i++) {
            cells[i].notSampled = Math.max(cells[i].notSampled, depth);
        }
    }

    List<Slice> slices(Labels labels) {
        List<Slice> slices = new ArrayList<>();
        AllQueues carried = AllQueues.EMPTY;
        for (int i = 0; i < cells.length; i++) {
            Cell cell = cells[i];
            AllQueues shown = cell.fullest == null ? carried : cell.fullest;
            carried = cell.last == null ? carried : cell.last;
            LateFire latest = cell.latest == null ? null : cell.latest.fire.describe(labels, cell.latest.group.label());
            slices.add(new Slice(
                    OptionalLong.of(startNanos + i * widthNanos),
                    i * widthNanos,
                    widthNanos,
                    cell.skew.distribution().withMaxAtLeast(latest == null ? 0 : latest.skewNanos()),
                    latest,
                    cell.pauseNanos,
                    cell.stallNanos,
                    cell.cascadeNanos,
                    cell.moved,
                    // A server that keeps making small pools would otherwise have no depth at all.
                    shown.depth >= cell.notSampled,
                    shown.depth,
                    cell.peakDepth,
                    shown.cancelled,
                    shown.levels));
        }
        return List.copyOf(slices);
    }

    private int indexOf(long timeNanos) {
        return (int) Math.max(0, Math.min(cells.length - 1, (timeNanos - startNanos) / widthNanos));
    }
}
