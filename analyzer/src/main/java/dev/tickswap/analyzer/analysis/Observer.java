package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Event;

/**
 * Gathers evidence that a rule needs and the figures lack. {@link Observers} makes them, and a rule finds its own with
 * {@code observed(Class)} on the {@link Analysis} of one JVM, a {@link SchedulerSummary} or a {@link TaskSummary}.
 *
 * <p>Within each chunk, statistics come in order of time; then the other rare events, in order of time; and then the
 * adds, fires and cancels, in no order. An observer must keep its memory bounded, and be quick to ignore an event.
 */
public interface Observer {
    void see(Event event);
}
