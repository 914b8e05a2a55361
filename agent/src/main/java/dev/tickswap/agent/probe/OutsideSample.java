package dev.tickswap.agent.probe;

/**
 * Decides which runs are recorded although {@code sample} left their timers out. Long, late and failed runs each have an
 * allowance per second, so that a flood of one sort hides no other. Past it, only a run twice as bad as any kept in that
 * second gets in. Workers share it without a lock; a race costs an event more or less.
 */
final class OutsideSample {
    static final long LONG_NANOS = 10_000_000;
    static final long LATE_NANOS = 10_000_000;
    static final int PER_SCHEDULER = 20;

    private final int perSecond;

    private final Quota longRuns = new Quota();
    private final Quota lateRuns = new Quota();
    private final Quota failedRuns = new Quota();

    OutsideSample(int perSecond) {
        this.perSecond = perSecond;
    }

    boolean keeps(long nowNanos, long runNanos, long skewNanos, boolean failed) {
        return (runNanos >= LONG_NANOS && longRuns.take(nowNanos, runNanos))
                || (skewNanos >= LATE_NANOS && lateRuns.take(nowNanos, skewNanos))
                || (failed && failedRuns.take(nowNanos, 0));
    }

    private final class Quota {
        private long sinceNanos;
        private int taken;
        private long worst;

        boolean take(long nowNanos, long badness) {
            if (taken == 0 || nowNanos - sinceNanos >= 1_000_000_000) {
                sinceNanos = nowNanos;
                taken = 0;
                worst = 0;
            }
            if (taken >= perSecond && badness / 2 <= worst) {
                return false;
            }
            taken++;
            worst = Math.max(worst, badness);
            return true;
        }
    }
}
