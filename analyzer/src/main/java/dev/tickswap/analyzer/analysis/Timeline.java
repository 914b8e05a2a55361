package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the {@link Slice}s of one recording. */
final class Timeline {
    static final int MAX_SLICES = 400;

    private final long startNanos;
    private final long widthNanos;
    private final Cell[] cells;
    private Queued queued = Queued.NOTHING;

    /** What is in all the queues together. */
    private record Queued(long depth, long cancelled, List<Long> levels) {
        static final Queued NOTHING = new Queued(0, 0, List.of());

        Queued plus(Event.@Nullable Stats stats, int sign) {
            if (stats == null || stats.ended()) {
                return this;
            }
            return new Queued(
                    depth + sign * stats.depth(),
                    cancelled + sign * stats.cancelledHeld(),
                    Sums.byPlace(levels, Sums.each(stats.levels(), timers -> sign * timers)));
        }
    }

    private static final class Cell {
        final Tally skew;
        long pauseNanos;
        long cascadeNanos;
        long moved;

        @Nullable
        Queued fullest;

        @Nullable
        Queued last;

        Cell(Tally.Budget budget) {
            skew = new Tally(budget);
        }
    }

    Timeline(Window window, long widthNanos) {
        this.startNanos = window.startNanos();
        this.widthNanos = widthNanos;
        this.cells = new Cell[(int) Math.min(MAX_SLICES, (window.endNanos() - startNanos) / widthNanos + 1)];
        Tally.Budget budget = new Tally.Budget(2, MAX_SLICES);
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new Cell(budget);
        }
    }

    /** The narrowest round width, from 10 ms up, with which the slices cover a duration. */
    static long widthFor(long durationNanos) {
        for (long decade = 10_000_000; ; decade *= 10) {
            for (int factor : new int[] {1, 2, 5}) {
                if (durationNanos / (decade * factor) < MAX_SLICES) {
                    return decade * factor;
                }
            }
        }
    }

    void fire(Event.Fire fire, int weight) {
        cells[indexOf(fire.timeNanos())].skew.record(fire.skewNanos(), weight);
    }

    void cascade(Event.Cascade batch) {
        Cell cell = cells[indexOf(batch.timeNanos())];
        cell.cascadeNanos += batch.durationNanos();
        cell.moved += batch.moved();
    }

    /** Takes a stretch of paused time that it has not been given before. */
    void paused(long fromNanos, long toNanos) {
        int last = indexOf(toNanos);
        long from = fromNanos;
        for (int i = indexOf(fromNanos); i <= last; i++) {
            long to = i == last ? toNanos : startNanos + (i + 1) * widthNanos;
            cells[i].pauseNanos += to - from;
            from = to;
        }
    }

    /** Takes one scheduler's change from its previous statistics. */
    void queue(Event.@Nullable Stats previous, Event.Stats stats) {
        queued = queued.plus(previous, -1).plus(stats, 1);
        Cell cell = cells[indexOf(stats.timeNanos())];
        if (cell.fullest == null || queued.depth >= cell.fullest.depth) {
            cell.fullest = queued;
        }
        cell.last = queued;
    }

    List<Slice> slices() {
        List<Slice> slices = new ArrayList<>();
        Queued carried = Queued.NOTHING;
        for (int i = 0; i < cells.length; i++) {
            Cell cell = cells[i];
            Queued shown = cell.fullest == null ? carried : cell.fullest;
            carried = cell.last == null ? carried : cell.last;
            slices.add(new Slice(
                    i * widthNanos,
                    widthNanos,
                    cell.skew.distribution(),
                    cell.pauseNanos,
                    cell.cascadeNanos,
                    cell.moved,
                    shown.depth,
                    shown.cancelled,
                    shown.levels));
        }
        return List.copyOf(slices);
    }

    private int indexOf(long timeNanos) {
        return (int) Math.max(0, Math.min(cells.length - 1, (timeNanos - startNanos) / widthNanos));
    }
}
