package dev.tickswap.analyzer.ab;

import java.time.Duration;
import java.util.function.LongSupplier;

/** Time for steps of unknown length. It looks at no result, so stopping by it cannot favour an arm. */
public final class Allowance {
    private final LongSupplier clock;
    private final long endNanos;
    private boolean started;
    private long stepStartNanos;
    private long longestStepNanos;

    /** The time counts from now. {@code clock} counts as {@link System#nanoTime} does. */
    public Allowance(Duration total, LongSupplier clock) {
        this.clock = clock;
        endNanos = clock.getAsLong() + total.toNanos();
    }

    /** Call before each step: whether one more, as long as the longest so far, would end in time. */
    public boolean fitsAnother() {
        long nowNanos = clock.getAsLong();
        longestStepNanos = started ? Math.max(longestStepNanos, nowNanos - stepStartNanos) : 0;
        started = true;
        stepStartNanos = nowNanos;
        return endNanos - nowNanos >= longestStepNanos;
    }
}
