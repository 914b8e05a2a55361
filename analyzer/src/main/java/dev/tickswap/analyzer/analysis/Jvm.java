package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.recording.Totals;
import java.time.Instant;

/**
 * One recorded JVM, with the few figures that set it beside others. Text that the recording lacks is {@code unknown}.
 *
 * @param options the agent's options, without paths
 * @param durationNanos the time that the figures cover, which leaves out a warm-up
 * @param cpuNanos the process's CPU time in that time
 * @param tail its latest 1% of fires
 */
public record Jvm(
        String source,
        String host,
        long pid,
        String javaVersion,
        String collector,
        String agentVersion,
        String options,
        boolean attached,
        Instant start,
        long durationNanos,
        long cpuNanos,
        Pauses pauses,
        Totals totals,
        Distribution skew,
        SkewBand tail) {

    /** As {@code web-3 (pid 4711)}. */
    public String label() {
        return host + " (pid " + pid + ")";
    }
}
