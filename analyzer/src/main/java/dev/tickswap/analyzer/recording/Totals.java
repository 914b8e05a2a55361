package dev.tickswap.analyzer.recording;

import java.util.function.LongBinaryOperator;

/** The running totals that the agent keeps for a scheduler, exact whether or not its timers were recorded. */
public record Totals(
        long added,
        long fired,
        long cancelled,
        long failed,
        long rejected,
        long wakeups,
        long lockWaits,
        long lockWaitNanos) {
    public static final Totals ZERO = of(0, 0, 0);

    public static Totals of(long added, long fired, long cancelled) {
        return new Totals(added, fired, cancelled, 0, 0, 0, 0, 0);
    }

    public Totals plus(Totals other) {
        return combine(other, Long::sum);
    }

    public Totals minus(Totals other) {
        return combine(other, (mine, theirs) -> mine - theirs);
    }

    /** Adds, fires and cancels together. */
    public long operations() {
        return added + fired + cancelled;
    }

    /** Applies an operator to each pair of like totals. */
    public Totals combine(Totals other, LongBinaryOperator operator) {
        return new Totals(
                operator.applyAsLong(added, other.added),
                operator.applyAsLong(fired, other.fired),
                operator.applyAsLong(cancelled, other.cancelled),
                operator.applyAsLong(failed, other.failed),
                operator.applyAsLong(rejected, other.rejected),
                operator.applyAsLong(wakeups, other.wakeups),
                operator.applyAsLong(lockWaits, other.lockWaits),
                operator.applyAsLong(lockWaitNanos, other.lockWaitNanos));
    }
}
