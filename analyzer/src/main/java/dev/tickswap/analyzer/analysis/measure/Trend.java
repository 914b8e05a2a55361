package dev.tickswap.analyzer.analysis.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A count over time, in at most {@value #KEPT} readings: the longer it is followed, the further apart they lie. */
public final class Trend {
    private static final int KEPT = 32;
    private static final long LEAST_SPAN_NANOS = 1_500_000_000;
    private static final int PARTS = 3;
    /** Each part of a steady rise has at least one in so many of it. */
    private static final int LEAST_SHARE = 10;

    private final List<Reading> readings = new ArrayList<>();
    private long spacingNanos = 500_000_000;

    private record Reading(long timeNanos, long count) {}

    /** A steady rise that went on until the last reading, or nearly. */
    public record Rise(long from, long to, long spanNanos) {
        public long growth() {
            return to - from;
        }

        public double perSecond() {
            return growth() * 1e9 / spanNanos;
        }
    }

    /** Takes readings in order of time. */
    public void add(long timeNanos, long count) {
        int size = readings.size();
        if (size > 1 && readings.get(size - 1).timeNanos - readings.get(size - 2).timeNanos < spacingNanos) {
            readings.remove(size - 1);
        } else if (size == KEPT) {
            for (int index = KEPT - 1; index > 0; index -= 2) {
                readings.remove(index);
            }
            spacingNanos *= 2;
        }
        readings.add(new Reading(timeNanos, count));
    }

    /** Empty for a count that jumped once, levelled off, or has been as high before. */
    public Optional<Rise> rise() {
        if (readings.isEmpty()) {
            return Optional.empty();
        }
        Reading last = readings.get(readings.size() - 1);
        int top = 0;
        while (top < readings.size() - 1 && readings.get(top).count < last.count) {
            top++;
        }
        Reading end = readings.get(top);
        long wholeNanos = last.timeNanos - readings.get(0).timeNanos;
        for (int start = 0; start <= top - 2; start++) {
            Reading begin = readings.get(start);
            long spanNanos = end.timeNanos - begin.timeNanos;
            if (spanNanos >= Math.max(LEAST_SPAN_NANOS, wholeNanos / 4)
                    && last.timeNanos - end.timeNanos <= spanNanos / 2
                    && isSteady(begin, end)) {
                return Optional.of(new Rise(begin.count, end.count, spanNanos));
            }
        }
        return Optional.empty();
    }

    private boolean isSteady(Reading begin, Reading end) {
        long partNanos = (end.timeNanos - begin.timeNanos) / PARTS;
        for (int part = 0; part < PARTS; part++) {
            long fromNanos = begin.timeNanos + part * partNanos;
            if ((at(fromNanos + partNanos) - at(fromNanos)) * LEAST_SHARE < (double) (end.count - begin.count)) {
                return false;
            }
        }
        return true;
    }

    private double at(long timeNanos) {
        int next = 1;
        while (next < readings.size() - 1 && readings.get(next).timeNanos < timeNanos) {
            next++;
        }
        Reading before = readings.get(next - 1);
        Reading after = readings.get(next);
        double share = (double) (timeNanos - before.timeNanos) / Math.max(1, after.timeNanos - before.timeNanos);
        return before.count + share * (after.count - before.count);
    }
}
