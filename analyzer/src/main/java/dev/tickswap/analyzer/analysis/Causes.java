package dev.tickswap.analyzer.analysis;

import java.util.Comparator;
import java.util.stream.Stream;

/** Skew split by cause. The parts add up to the skew exactly. */
public record Causes(
        long clockNanos, long pauseNanos, long busyWorkerNanos, long cascadeNanos, long tickNanos, long wakeUpNanos) {
    public static final Causes NONE = new Causes(0, 0, 0, 0, 0, 0);

    public long nanos(Cause cause) {
        return switch (cause) {
            case CLOCK -> clockNanos;
            case PAUSE -> pauseNanos;
            case BUSY_WORKER -> busyWorkerNanos;
            case CASCADE -> cascadeNanos;
            case TICK -> tickNanos;
            case WAKE_UP -> wakeUpNanos;
        };
    }

    public long totalNanos() {
        return Stream.of(Cause.values()).mapToLong(this::nanos).reduce(0, Sums::add);
    }

    /** The cause with the greatest part. */
    public Cause main() {
        return totalNanos() == 0
                ? Cause.WAKE_UP
                : Stream.of(Cause.values())
                        .max(Comparator.comparingLong(this::nanos))
                        .orElseThrow();
    }

    public Causes plus(Causes other) {
        return new Causes(
                Sums.add(clockNanos, other.clockNanos),
                Sums.add(pauseNanos, other.pauseNanos),
                Sums.add(busyWorkerNanos, other.busyWorkerNanos),
                Sums.add(cascadeNanos, other.cascadeNanos),
                Sums.add(tickNanos, other.tickNanos),
                Sums.add(wakeUpNanos, other.wakeUpNanos));
    }
}
