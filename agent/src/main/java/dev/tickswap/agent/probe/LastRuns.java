package dev.tickswap.agent.probe;

/**
 * When periodic tasks last began a run that did not throw. A task has no room for that, and a map would need a hook for every
 * way in which one ends. So this is a cache of fixed size, in which a task can displace another.
 */
public final class LastRuns {
    private static final int SLOT_BITS = 12;
    private static final int TIME_BITS = 42;
    private static final long TIME_MASK = (1L << TIME_BITS) - 1;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** The time, under those bits of the task's hash that follow the slot's. */
    private static final long[] SLOTS = new long[1 << SLOT_BITS];

    private LastRuns() {}

    /** In epoch milliseconds, or 0 if that is not known. */
    public static long of(long schedulerId, long timerId) {
        long hash = hash(schedulerId, timerId);
        long entry = SLOTS[slot(hash)];
        return (entry & ~TIME_MASK) == check(hash) ? entry & TIME_MASK : 0;
    }

    static void set(long schedulerId, long timerId, long epochMillis) {
        long hash = hash(schedulerId, timerId);
        SLOTS[slot(hash)] = check(hash) | (epochMillis & TIME_MASK);
    }

    private static long hash(long schedulerId, long timerId) {
        return (schedulerId * GOLDEN_RATIO + timerId) * GOLDEN_RATIO;
    }

    private static int slot(long hash) {
        return (int) (hash >>> (Long.SIZE - SLOT_BITS));
    }

    private static long check(long hash) {
        return (hash << SLOT_BITS) & ~TIME_MASK;
    }
}
