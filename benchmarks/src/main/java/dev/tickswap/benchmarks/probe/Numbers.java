package dev.tickswap.benchmarks.probe;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** What the probes share. */
final class Numbers {
    private Numbers() {}

    /** Prints a probe's result, and ends its JVM whatever threads are left. */
    static void finish(double... values) {
        System.out.println(Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining(" ")));
        System.exit(0);
    }

    static double percentile(double[] values, int from, int to, double percent) {
        return StatUtils.percentile(values, from, to - from, percent);
    }

    /** Bytes of heap that are reachable. */
    static long liveBytes() {
        // Twice, for what the first collection only hands to a cleaner.
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
