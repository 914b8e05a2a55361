package dev.tickswap.analyzer.analysis.jvm;

/**
 * The JVM's pauses.
 *
 * @param totalNanos all the time at safepoints, the collector's pauses included
 * @param longestName the collector's phase or the VM operation of the longest pause
 * @param allocationStalls how often a single thread waited for ZGC to free memory; not part of the other figures
 */
public record Pauses(
        long gcCount,
        long gcNanos,
        long totalNanos,
        long longestNanos,
        String longestName,
        long allocationStalls,
        long longestAllocationStallNanos) {
    public static final Pauses NONE = new Pauses(0, 0, 0, 0, "", 0, 0);

    public Pauses plus(Pauses other) {
        Pauses longer = other.longestNanos > longestNanos ? other : this;
        return new Pauses(
                gcCount + other.gcCount,
                gcNanos + other.gcNanos,
                totalNanos + other.totalNanos,
                longer.longestNanos,
                longer.longestName,
                allocationStalls + other.allocationStalls,
                Math.max(longestAllocationStallNanos, other.longestAllocationStallNanos));
    }
}
