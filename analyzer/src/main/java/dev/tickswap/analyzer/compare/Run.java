package dev.tickswap.analyzer.compare;

import dev.tickswap.analyzer.analysis.Distribution;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one run measured after its warm-up, over all its JVMs. However many events it holds, it is one sample.
 *
 * @param figures lacks a metric that the recording cannot give, such as skew when nothing fired
 * @param sites its schedulers, by the place that created them
 */
public record Run(
        Map<Metric, Long> figures,
        Map<String, Site> sites,
        Distribution skew,
        Work work,
        Conditions conditions,
        List<String> warnings) {

    /** The schedulers made at one place; {@code timers} is how many were added or fired. */
    public record Site(String name, Map<Metric, Long> figures, long timers) {}

    /** How much the run did. */
    public record Work(long added, long fired, long cancelled, long cascades, long moved, long lengthNanos) {}

    /**
     * What it ran on.
     *
     * @param jvms tells its recordings from all others, whatever their files are called
     * @param fallbacks a phrase for each site that did not get the engine asked for
     */
    public record Conditions(
            Set<String> jvms,
            Set<String> options,
            Set<String> javaVersions,
            Set<String> collectors,
            Set<String> sampling,
            Set<String> fallbacks) {}
}
