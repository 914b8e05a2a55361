package dev.tickswap.analyzer.analysis.task;

import dev.tickswap.analyzer.analysis.Observer;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.core.event.Event;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How a one-shot's runs schedule the same task again. The counts are of recorded adds, and so under sampling a part of
 * all. Events come in no order.
 */
public final class Rearms implements Observer.OfTimers {
    /** A delay up to this is next to none: what is left of one that was rounded down. */
    private static final long NO_DELAY_NANOS = 1_000_000;

    private static final int DEADLINES_KEPT = 32;

    private final Times all = new Times();
    private final Times seconds = new Times();
    private final Times immediate = new Times();
    private final Times delayed = new Times();
    private final Times cancels = new Times();

    /** From the deadline of each of the first delayed ones to its delay. */
    private final NavigableMap<Long, Long> delays = new TreeMap<>();

    private long zeros;
    private long estimatedZeros;

    /** When some events took place. */
    public static final class Times {
        private long count;
        private long firstNanos = Long.MAX_VALUE;
        private long lastNanos = Long.MIN_VALUE;
        private double sumNanos;
        private long weights;

        private void add(Event.OfTimer event) {
            long timeNanos = event.timeNanos();
            int weight = Math.max(1, event.weight());
            count++;
            weights += weight;
            firstNanos = Math.min(firstNanos, timeNanos);
            lastNanos = Math.max(lastNanos, timeNanos);
            sumNanos += (double) timeNanos * weight;
        }

        public long count() {
            return count;
        }

        public long firstNanos() {
            return firstNanos;
        }

        public long lastNanos() {
            return lastNanos;
        }

        public long spanNanos() {
            return count == 0 ? 0 : lastNanos - firstNanos;
        }

        /** Where their mean lies from the first to the last: 0.5 at an even pace, and near 1 if they speed up. */
        public double meanPosition() {
            return spanNanos() == 0 ? 0 : (sumNanos / (double) weights - (double) firstNanos) / (double) spanNanos();
        }
    }

    @Override
    public void seeAddOrCancel(Event.OfTimer event) {
        if (event instanceof Event.Add add && add.rearm() > 0) {
            rearm(add);
        } else if (event instanceof Event.Cancel cancel) {
            cancels.add(cancel);
        }
    }

    private void rearm(Event.Add add) {
        all.add(add);
        if (add.rearm() == 2) {
            seconds.add(add);
        }
        if (add.delayNanos() <= NO_DELAY_NANOS) {
            immediate.add(add);
            zeros += add.delayNanos() == 0 ? 1 : 0;
            estimatedZeros += add.delayNanos() == 0 ? Math.max(1, add.weight()) : 0;
        } else {
            delayed.add(add);
            if (delays.size() < DEADLINES_KEPT) {
                delays.put(Sums.add(add.timeNanos(), add.delayNanos()), add.delayNanos());
            }
        }
    }

    public Times all() {
        return all;
    }

    /** One for each run that scheduled the task more than once. */
    public Times seconds() {
        return seconds;
    }

    /** Those with next to no delay. */
    public Times immediate() {
        return immediate;
    }

    /** How many of those had none at all. */
    public long zeros() {
        return zeros;
    }

    /** How many the recorded {@link #zeros} stand for. */
    public long estimatedZeros() {
        return estimatedZeros;
    }

    public Times delayed() {
        return delayed;
    }

    /** The cancels of the task, however it was scheduled. */
    public Times cancels() {
        return cancels;
    }

    /** The deadlines of the first few that had a delay, each with that delay. */
    public NavigableMap<Long, Long> firstDelays() {
        return Collections.unmodifiableNavigableMap(delays);
    }
}
