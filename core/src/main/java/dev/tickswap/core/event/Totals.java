package dev.tickswap.core.event;

import java.util.function.LongBinaryOperator;

/** The running totals that the agent keeps for a scheduler, exact whether or not its timers were recorded. */
public record Totals(
        @Described("Tasks accepted since creation") long added,
        @Described("Runs begun since creation") long fired,
        @Described("Tasks cancelled since creation") long cancelled,
        @Described("Runs that threw since creation") long failed,
        @Described("Tasks refused since creation") long rejected,

        @Described("Batches of timers moved down a wheel since creation")
        long cascades,

        @Described("Timers in those batches") long moved,

        @Described(label = "Wake-ups", value = "Times that a waiting worker woke")
        long wakeups,

        @Described("Times that a caller waited for the queue's lock")
        long lockWaits,

        @Described(name = "lockWaitTime", value = "The total of those waits")
        long lockWaitNanos) {
    public static final Totals ZERO = of(0, 0, 0);

    public static Totals of(long added, long fired, long cancelled) {
        return new Totals(added, fired, cancelled, 0, 0, 0, 0, 0, 0, 0);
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
                operator.applyAsLong(cascades, other.cascades),
                operator.applyAsLong(moved, other.moved),
                operator.applyAsLong(wakeups, other.wakeups),
                operator.applyAsLong(lockWaits, other.lockWaits),
                operator.applyAsLong(lockWaitNanos, other.lockWaitNanos));
    }
}
