package dev.tickswap.analyzer.agentless;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one JVM's recording shows.
 *
 * @param lastDumpNanos when the last thread dump was taken; {@link Long#MIN_VALUE} if there is none
 * @param overflowed it had more scheduler threads than can be followed
 * @param forgottenBySite how many more schedulers each call site started, which have all ended
 * @param lateFromPauses of the wake-ups that JVM pauses delayed, the time in the pauses
 * @param stalls the wake-ups that were very late without a pause
 * @param lockWaits the waits of any thread for the lock of a scheduler's queue
 */
record Jvm(
        String source,
        long pid,
        String javaVersion,
        long startNanos,
        long durationNanos,
        Settings settings,
        long lastDumpNanos,
        boolean overflowed,
        List<Scheduler> schedulers,
        Map<String, Long> forgottenBySite,
        long pausedNanos,
        Spans collections,
        Spans lateFromPauses,
        Spans stalls,
        Spans lockWaits,
        Optional<ThreadEvent.Blocked> longestLockWait) {

    long endNanos() {
        return startNanos + durationNanos;
    }

    /** JFR dumps the threads just before a chunk ends, if its settings say so and the JVM is not killed. */
    boolean endsWithDump() {
        return lastDumpNanos >= endNanos() - Math.min(2_000_000_000, durationNanos / 2);
    }
}
