package dev.tickswap.benchmarks.jmh;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Process CPU and allocation per operation, over all threads, so that a timer's own thread and the collector count. */
public final class CostProfiler implements InternalProfiler {
    private static volatile long cpuBefore;
    private static volatile long bytesBefore;

    /** Leaves what has been done so far out of the iteration. */
    static void restart() {
        cpuBefore = cpuNanos();
        bytesBefore = allocatedBytes();
    }

    public static long cpuNanos() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
    }

    @Override
    public String getDescription() {
        return "process CPU and allocation";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        restart();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double operations = (double) result.getMetadata().getAllOps();
        return List.of(
                new ScalarResult("cpu", (cpuNanos() - cpuBefore) / operations, "ns/op", AggregationPolicy.AVG),
                new ScalarResult(
                        "bytes", (allocatedBytes() - bytesBefore) / operations, "B/op", AggregationPolicy.AVG));
    }

    private static long allocatedBytes() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .sum();
    }
}
