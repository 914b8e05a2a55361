package dev.tickswap.benchmarks.probe;

import dev.tickswap.benchmarks.jmh.CostProfiler;
import dev.tickswap.benchmarks.jmh.ExecutorTimers;

/** Runs {@link Traffic}, and prints the share of one core that the process used once warm, and the seconds in all. */
public final class Overhead {
    private static final long WARM_UP_MILLIS = 5_000;
    private static final long MEASURED_MILLIS = 7_000;

    private Overhead() {}

    public static void main(String[] args) {
        Traffic traffic = new Traffic(ExecutorTimers.newPool());
        traffic.run(WARM_UP_MILLIS);
        long cpuBefore = CostProfiler.cpuNanos();
        traffic.run(MEASURED_MILLIS);
        Numbers.finish(
                (CostProfiler.cpuNanos() - cpuBefore) / (MEASURED_MILLIS * 1e6),
                (WARM_UP_MILLIS + MEASURED_MILLIS) / 1e3);
    }
}
