package dev.tickswap.agent.probe;

import dev.tickswap.core.event.State;
import dev.tickswap.core.protocol.TaskList;
import org.jspecify.annotations.Nullable;

/** What is read from a live scheduler. Only the two methods that say so may take its lock. */
public interface SchedulerGauge {
    /** The limit that asks for every task. That takes time and heap, so it is only for a command's request. */
    int ALL = Integer.MAX_VALUE;

    /** Hears of queued tasks, with no lock held. */
    interface PendingVisitor {
        /**
         * Visits one task.
         *
         * @param work what {@link TaskNames#of} takes
         * @param periodNanos positive for a fixed rate, negative for a fixed delay, 0 for a one-shot
         * @param dueInNanos negative if it is overdue; {@link TaskList#UNKNOWN} if only its own code knows
         */
        void visit(long timerId, @Nullable Object work, long periodNanos, long dueInNanos, boolean cancelled);
    }

    /** Running, shut down, or collected. */
    State state();

    int depth();

    /** Empty without a wheel. */
    default int[] timersPerLevel() {
        return new int[0];
    }

    default boolean removeOnCancel() {
        return false;
    }

    /** Visits the queued tasks: all of them up to {@code limit}, and past that an even sample. May take the lock. */
    default void forEachPending(int limit, PendingVisitor visitor) {}

    /** For how long its thread has been at work that is no timer's, as an event loop's can be. Read it outside a run. */
    default long otherWorkNanos() {
        return 0;
    }

    /** Tells {@link StoppedTimers} of those that the scheduler holds and will not run. */
    default void noteStoppedTimers() {}

    /** How long the first task has been due; 0 if it is not, or if that cannot be told. May take the lock. */
    default long overdueNanos() {
        return 0;
    }
}
