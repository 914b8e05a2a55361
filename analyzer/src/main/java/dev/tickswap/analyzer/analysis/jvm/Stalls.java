package dev.tickswap.analyzer.analysis.jvm;

/**
 * The times that the whole process did not run, with the JVM's own pauses taken out.
 *
 * @param longestOffsetNanos when the longest began, from the start of its recording
 */
public record Stalls(long count, long totalNanos, long longestNanos, long longestOffsetNanos) {
    public static final Stalls NONE = new Stalls(0, 0, 0, 0);

    public Stalls plus(Stalls other) {
        Stalls longer = other.longestNanos > longestNanos ? other : this;
        return new Stalls(
                count + other.count, totalNanos + other.totalNanos, longer.longestNanos, longer.longestOffsetNanos);
    }
}
