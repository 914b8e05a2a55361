package dev.tickswap.analyzer.analysis.skew;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A set of instants, added as intervals in any order, that tells in logarithmic time how much of a span it covers. */
public final class Intervals {
    /** Takes a span from its start up to, but not including, its end. */
    public interface SpanConsumer {
        void accept(long startNanos, long endNanos);
    }

    private record Span(long start, long end) {}

    private final List<Span> added = new ArrayList<>();

    // Disjoint and in order. covered[i] is the length of all before i, from an arbitrary origin.
    private long[] starts = {};
    private long[] ends = {};
    private long[] covered = {};
    private int size;

    /** The last answer of {@link #firstEndingAfter}. Fires come in batches, so the next is mostly the same. */
    private int latest;

    /** Adds an interval, which counts from the next {@link #commit}. */
    public void add(long startNanos, long endNanos) {
        if (endNanos > startNanos) {
            added.add(new Span(startNanos, endNanos));
        }
    }

    /** Merges in what was added. Only the intervals from the earliest added one on are touched. */
    public void commit() {
        if (added.isEmpty()) {
            return;
        }
        long earliest = added.stream().mapToLong(Span::start).min().orElseThrow();
        for (; size > 0 && ends[size - 1] >= earliest; size--) {
            added.add(new Span(starts[size - 1], ends[size - 1]));
        }
        added.sort(Comparator.comparingLong(Span::start));
        added.forEach(this::append);
        added.clear();
    }

    /** Forgets all but the newest intervals, once there are twice as many. */
    public void trimTo(int kept) {
        if (size > 2 * kept) {
            starts = Arrays.copyOfRange(starts, size - kept, size);
            ends = Arrays.copyOfRange(ends, size - kept, size);
            covered = Arrays.copyOfRange(covered, size - kept, size);
            size = kept;
        }
    }

    /** How much of a span is in the set. */
    public long overlap(long startNanos, long endNanos) {
        int first = firstEndingAfter(startNanos);
        if (first == size || starts[first] >= endNanos || endNanos <= startNanos) {
            return 0;
        }
        return coveredUpTo(firstEndingAfter(endNanos), endNanos) - coveredUpTo(first, startNanos);
    }

    /** Hands over the parts of a span that are not in the set. */
    public void forEachGap(long startNanos, long endNanos, SpanConsumer gaps) {
        long from = startNanos;
        for (int i = firstEndingAfter(startNanos); i < size && starts[i] < endNanos; i++) {
            if (starts[i] > from) {
                gaps.accept(from, starts[i]);
            }
            from = ends[i];
        }
        if (from < endNanos) {
            gaps.accept(from, endNanos);
        }
    }

    private void append(Span span) {
        if (size > 0 && span.start <= ends[size - 1]) {
            ends[size - 1] = Math.max(ends[size - 1], span.end);
            return;
        }
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size + 2);
            ends = Arrays.copyOf(ends, starts.length);
            covered = Arrays.copyOf(covered, starts.length);
        }
        starts[size] = span.start;
        ends[size] = span.end;
        covered[size] = size == 0 ? 0 : coveredThrough(size - 1);
        size++;
    }

    private long coveredThrough(int index) {
        return covered[index] + ends[index] - starts[index];
    }

    /** {@code index} is that of the first interval that ends after the time. */
    private long coveredUpTo(int index, long timeNanos) {
        return index == size ? coveredThrough(size - 1) : covered[index] + Math.max(0, timeNanos - starts[index]);
    }

    private int firstEndingAfter(long timeNanos) {
        if (latest > size
                || (latest > 0 && ends[latest - 1] > timeNanos)
                || (latest < size && ends[latest] <= timeNanos)) {
            int found = Arrays.binarySearch(ends, 0, size, timeNanos);
            latest = found >= 0 ? found + 1 : -found - 1;
        }
        return latest;
    }
}
