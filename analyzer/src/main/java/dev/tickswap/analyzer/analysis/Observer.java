package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.core.event.Event;

/**
 * Gathers evidence that a rule needs and the figures lack. {@link Observers} makes them, and a rule finds its own with
 * {@code observed(Class)} on the {@link Analysis} of one JVM, a {@link SchedulerSummary} or a {@link TaskSummary}.
 *
 * <p>Within each chunk, the rare events come in order of time, and then the fires, in no order. A scheduler's statistics
 * are shown from the chunk in which it first has a timer. An observer must keep its memory bounded.
 */
public interface Observer {
    /** Any event but an add, a fire or a cancel. */
    default void see(Event event) {}

    /** A fire comes here, with why it was late, and with its run time less the pauses and stalls in it. */
    default void see(Event.Fire fire, Causes causes, long ownRunNanos) {}

    /** Sees adds and cancels too. They are most of a recording, so the others are spared the calls. */
    interface OfTimers extends Observer {
        void seeAddOrCancel(Event.OfTimer event);
    }
}
