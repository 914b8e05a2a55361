package dev.tickswap.agent.evidence;

/** Bounds how often stacks are taken. Each stops its thread for a moment, and on JDK 17 every thread. */
final class StackBudget {
    static final int PER_SECOND = 5;

    private static final long SECOND = 1_000_000_000;

    private long sinceNanos;
    private int taken;

    boolean take(long nowNanos) {
        if (taken == 0 || nowNanos - sinceNanos >= SECOND) {
            sinceNanos = nowNanos;
            taken = 0;
        }
        if (taken == PER_SECOND) {
            return false;
        }
        taken++;
        return true;
    }
}
