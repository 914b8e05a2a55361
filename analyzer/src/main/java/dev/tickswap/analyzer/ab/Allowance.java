package dev.tickswap.analyzer.ab;

import java.time.Duration;
import java.util.function.LongSupplier;

/** Time for rounds of unknown length. It looks at no result, so stopping by it cannot favour an arm. */
public final class Allowance {
    private final LongSupplier clock;
    private final long endNanos;
    private long roundStartNanos;
    private long longestRoundNanos;

    /** Create it as the first round starts. {@code clock} counts as {@link System#nanoTime} does. */
    public Allowance(Duration total, LongSupplier clock) {
        this.clock = clock;
        roundStartNanos = clock.getAsLong();
        endNanos = roundStartNanos + total.toNanos();
    }

    /** Call after each round: whether one more, as long as the longest so far, would end in time. */
    public boolean fitsAnotherRound() {
        long nowNanos = clock.getAsLong();
        longestRoundNanos = Math.max(longestRoundNanos, nowNanos - roundStartNanos);
        roundStartNanos = nowNanos;
        return endNanos - nowNanos >= longestRoundNanos;
    }
}
