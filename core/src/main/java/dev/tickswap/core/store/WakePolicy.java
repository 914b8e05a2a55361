package dev.tickswap.core.store;

import dev.tickswap.core.config.Settings;
import java.util.concurrent.TimeUnit;

/**
 * When a worker wakes for a deadline, for the executor, the {@code Timer} and {@code replay} alike.
 *
 * @param tick what wake-ups are rounded up to, in the scheduler's unit; 0 for nothing
 * @param spinNanos for how long before its time a worker spins; 0 for not at all
 */
public record WakePolicy(long tick, long spinNanos) {
    /** Keeps differences between wake times far from overflow. In nanoseconds it is 73 years. */
    private static final long MAX_SLEEP = 1L << 61;

    public static WakePolicy of(Settings settings, TimeUnit unit) {
        return new WakePolicy(
                settings.wake() == Settings.Wake.TICK ? unit.convert(settings.tickNanos(), TimeUnit.NANOSECONDS) : 0,
                settings.wake() == Settings.Wake.SPIN ? settings.spinNanos() : 0);
    }

    /** The time from an instant to the tick boundary at or after it. */
    public long toTick(long time) {
        return tick == 0 ? 0 : Math.floorMod(-time, tick);
    }

    /** When to wake a worker that a new timer needs. One that is due already does not wait for the tick. */
    public long wakeTime(long neededAt, long now) {
        return neededAt - now <= 0 ? neededAt : neededAt + toTick(neededAt);
    }

    /** When a worker looks again that has nothing to do for {@code idle}. */
    public long afterIdle(long now, long idle) {
        return wakeTime(now + Math.min(idle, MAX_SLEEP), now);
    }
}
