package dev.tickswap.analyzer.analysis.jvm;

import dev.tickswap.analyzer.analysis.Analysis;
import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.skew.SkewBand;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Totals;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * One recorded JVM, with the few figures that set it beside others. Text that the recording lacks is {@code unknown}.
 *
 * @param options the agent's options, without paths
 * @param durationNanos the time that the figures cover, which leaves out a warm-up
 * @param cpuNanos the process's CPU time in that time
 * @param noEffect a sentence for each of the agent's options that had no effect
 * @param lostReports how often one of the agent's hooks failed, and so may have lost a count or an event
 * @param totals of all kinds of scheduler, as are {@code skew} and {@code tail}
 * @param tail its latest 1% of fires
 * @param overallTotals of the schedulers in {@link Analysis#overall}, as is {@code overallSkew}
 */
public record Jvm(
        String source,
        String host,
        long pid,
        String javaVersion,
        String collector,
        String agentVersion,
        int formatVersion,
        String options,
        List<String> noEffect,
        boolean attached,
        Instant start,
        long durationNanos,
        long cpuNanos,
        Pauses pauses,
        Stalls stalls,
        long lostReports,
        Totals totals,
        Distribution skew,
        SkewBand tail,
        Totals overallTotals,
        Distribution overallSkew) {

    public Span span() {
        long startNanos = ChronoUnit.NANOS.between(Instant.EPOCH, start);
        return new Span(startNanos, startNanos + durationNanos);
    }

    /** As {@code web-3 (pid 4711)}. */
    public String label() {
        return label(host, pid);
    }

    /** Whether its agent recorded only executors and Timers, and did not look for other timers. */
    public boolean isFormat1() {
        return formatVersion == 1;
    }

    static String label(String host, long pid) {
        return host + " (pid " + pid + ")";
    }
}
