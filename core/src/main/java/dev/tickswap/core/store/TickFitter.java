package dev.tickswap.core.store;

import dev.tickswap.core.engine.Geometry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/*
 * Picks a wheel's geometry for tick=auto.
 *
 * A timer is moved once for each level above the finest, unless it is removed first. So where most timers stay until they
 * are due, the finest level should reach their delay: it gets 4,096 slots, and the least tick, by doublings, that
 * covers nine delays in ten. Where nearly all are removed early there is little to save, and a small queue would pay for
 * a bucket per timer, so it goes back to the geometry that it began with.
 *
 * It does not flap: the two conditions are far apart, a tick is narrowed only when it is four times too wide, and the
 * pause after a change doubles each time, from one second to about seventeen minutes.
 *
 * It judges by windows of adds, and rests between two, so that a flood of calls pays for few of them.
 */
final class TickFitter {
    static final int WINDOW = 512;
    static final int FINEST_SLOTS = 4_096;

    private static final int SMALL_QUEUE = 4 * FINEST_SLOTS;
    private static final long REST_MILLIS = 2;
    private static final int MAX_PAUSE_DOUBLINGS = 10;
    private static final long MAX_TICK_NANOS = TimeUnit.HOURS.toNanos(1);

    private final Geometry initial;
    private final TimeUnit unit;
    /** Delays by their number of bits. */
    private final int[] delays = new int[Long.SIZE];

    private Geometry current;
    private int added;
    private int removed;
    private int changes;
    private long lastChange;
    private long lastWindow;
    private boolean resting;

    TickFitter(Geometry initial, TimeUnit unit) {
        this.initial = initial;
        this.current = initial;
        this.unit = unit;
    }

    /** Whether it wants to hear of adds. */
    boolean isWatching() {
        return !resting;
    }

    void adding(long delay) {
        delays[Long.SIZE - Long.numberOfLeadingZeros(Math.max(delay, 0))]++;
        added++;
    }

    void removing(int timers) {
        removed += timers;
    }

    /** A better geometry, which counts as in use from now on, or null to stay. */
    @Nullable
    Geometry refit(long now, int size) {
        if (resting) {
            // A Timer's clock can go back.
            resting = Math.abs(now - lastWindow) < unit.convert(REST_MILLIS, TimeUnit.MILLISECONDS);
            removed = 0;
        }
        if (added < WINDOW) {
            return null;
        }
        long pause = unit.convert(1L << Math.min(Math.max(0, changes - 1), MAX_PAUSE_DOUBLINGS), TimeUnit.SECONDS);
        Geometry better = changes > 0 && now - lastChange < pause ? null : better(size);
        Arrays.fill(delays, 0);
        added = 0;
        lastWindow = now;
        resting = true;
        if (better != null) {
            current = better;
            changes++;
            lastChange = now;
        }
        return better;
    }

    @SuppressWarnings("ReferenceEquality") // A record's equals links on first use, and this runs under the lock.
    private @Nullable Geometry better(int size) {
        if (removed >= added - added / 10) {
            return current != initial && size <= SMALL_QUEUE ? initial : null;
        } else if (removed > added / 2) {
            return null;
        }
        long reachNanos = unit.toNanos(mostDelaysAreBelow());
        int slots = Math.max(FINEST_SLOTS, initial.slots().get(0));
        long tickNanos = initial.tickNanos();
        while (tickNanos < reachNanos / slots && tickNanos * 2 <= MAX_TICK_NANOS) {
            tickNanos *= 2;
        }
        boolean fallsShort = current.tickNanos() < reachNanos / current.slots().get(0)
                && (tickNanos > current.tickNanos() || slots > current.slots().get(0));
        if (!fallsShort && tickNanos * 4 > current.tickNanos()) {
            return null;
        }
        List<Integer> levels = new ArrayList<>(initial.slots());
        levels.set(0, slots);
        return new Geometry(tickNanos, List.copyOf(levels));
    }

    private long mostDelaysAreBelow() {
        int bits = 0;
        for (int seen = delays[0]; seen < added - added / 10 && bits < Long.SIZE - 2; seen += delays[bits]) {
            bits++;
        }
        return 1L << bits;
    }
}
