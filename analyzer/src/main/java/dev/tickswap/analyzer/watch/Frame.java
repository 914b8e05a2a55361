package dev.tickswap.analyzer.watch;

import dev.tickswap.analyzer.recording.Event;
import java.util.List;

/** The schedulers at one moment, the busiest first, and what they did since the frame before. */
record Frame(long timeNanos, List<Row> rows) {
    /** The two skews mean nothing unless {@code skewCount} is above 0. */
    record Row(
            Event.Stats stats,
            double addsPerSecond,
            double firesPerSecond,
            long skewCount,
            long skewP50Nanos,
            long skewP99Nanos,
            long cascadeNanosPerSecond) {}
}
