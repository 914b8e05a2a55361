package dev.tickswap.analyzer.compare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run's JVMs used after the warm-up, measured from outside them. What could not be measured is null.
 *
 * @param elapsedNanos null also for a run of a fixed duration
 */
public record Usage(
        @Nullable Long cpuNanos,
        @Nullable Long gcPauseNanos,
        @Nullable Long elapsedNanos) {
    /** Ends the name of the file that holds a run's usage. */
    public static final String SUFFIX = ".usage.json";

    public void writeTo(Path file) throws IOException {
        JsonFile.write(file, this);
    }

    Map<Metric, Long> figures() {
        Map<Metric, Long> figures = new EnumMap<>(Metric.class);
        if (cpuNanos != null) {
            figures.put(Metric.CPU, cpuNanos);
        }
        if (gcPauseNanos != null) {
            figures.put(Metric.GC_PAUSE, gcPauseNanos);
        }
        if (elapsedNanos != null) {
            figures.put(Metric.ELAPSED, elapsedNanos);
        }
        return figures;
    }
}
