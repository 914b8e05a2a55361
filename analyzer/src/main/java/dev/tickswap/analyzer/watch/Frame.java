package dev.tickswap.analyzer.watch;

import dev.tickswap.core.event.Event;
import java.util.List;

/** The schedulers at one moment, the busiest first, and what they did since the frame before. */
record Frame(long timeNanos, List<Row> rows) {
    /**
     * A scheduler on one engine and policy. The two skews mean nothing unless {@code skewCount} is above 0, and a rate is
     * NaN until the engine has run long enough to have one.
     *
     * @param estimated whether its skew or cascade time comes from a sample
     * @param earlier what it had before a swap, the latest first; their figures cover all the time that was watched
     * @param deaths of its periodic tasks or itself, since the agent was loaded; the earliest first
     */
    record Row(
            Event.Stats stats,
            double addsPerSecond,
            double firesPerSecond,
            long skewCount,
            long skewP50Nanos,
            long skewP99Nanos,
            long cascadeNanosPerSecond,
            boolean estimated,
            List<Row> earlier,
            List<Event.Failure> deaths) {}
}
