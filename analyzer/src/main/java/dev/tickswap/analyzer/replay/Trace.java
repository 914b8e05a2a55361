package dev.tickswap.analyzer.replay;

import dev.tickswap.core.config.SchedulerKind;
import java.util.List;

/**
 * The scripts of one recording's schedulers.
 *
 * @param events the recorded adds, fires and cancels that they were made from
 * @param reach says how much of the JVM's timer traffic an engine can change
 * @param warnings a sentence for each way in which they differ from what happened
 */
record Trace(
        List<Script> scripts,
        long durationNanos,
        long busiestSecondOperations,
        long events,
        String reach,
        List<String> warnings) {
    long operations() {
        return scripts.stream().mapToLong(Script::operations).sum();
    }

    boolean hasTimer() {
        return scripts.stream().anyMatch(script -> script.log.api() == SchedulerKind.TIMER);
    }

    /** Whether the two cancel policies do different work. */
    boolean retainsCancelled() {
        return scripts.stream().anyMatch(Script::retainsCancelled);
    }
}
