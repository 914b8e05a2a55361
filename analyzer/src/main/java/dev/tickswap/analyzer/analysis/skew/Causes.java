package dev.tickswap.analyzer.analysis.skew;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Skew split by cause. The parts add up to the skew exactly.
 *
 * @param allocationStallNanos no part of its own, but that of {@code pauseNanos} in which the worker waited for ZGC
 */
public record Causes(
        long clockNanos,
        long pauseNanos,
        long stallNanos,
        long busyWorkerNanos,
        long cascadeNanos,
        long tickNanos,
        long handOffNanos,
        long wakeUpNanos,
        long allocationStallNanos) {
    public static final Causes NONE = new Causes(0, 0, 0, 0, 0, 0, 0, 0, 0);

    public long nanos(Cause cause) {
        return switch (cause) {
            case CLOCK -> clockNanos;
            case PAUSE -> pauseNanos;
            case STALL -> stallNanos;
            case BUSY_WORKER -> busyWorkerNanos;
            case CASCADE -> cascadeNanos;
            case TICK -> tickNanos;
            case HAND_OFF -> handOffNanos;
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

    /** As {@code busy worker 97%, wake-up 3%}: the greatest first, without those that had no part. */
    public String shares() {
        return Stream.of(Cause.values())
                .filter(cause -> nanos(cause) > 0)
                .sorted(Comparator.comparingLong(this::nanos).reversed())
                .map(cause -> cause.label() + " " + share(cause))
                .collect(Collectors.joining(", "));
    }

    /** As {@code 97%}. */
    public String share(Cause cause) {
        return Units.percent((double) nanos(cause), (double) totalNanos());
    }

    public Causes plus(Causes other) {
        return new Causes(
                Sums.add(clockNanos, other.clockNanos),
                Sums.add(pauseNanos, other.pauseNanos),
                Sums.add(stallNanos, other.stallNanos),
                Sums.add(busyWorkerNanos, other.busyWorkerNanos),
                Sums.add(cascadeNanos, other.cascadeNanos),
                Sums.add(tickNanos, other.tickNanos),
                Sums.add(handOffNanos, other.handOffNanos),
                Sums.add(wakeUpNanos, other.wakeUpNanos),
                Sums.add(allocationStallNanos, other.allocationStallNanos));
    }
}
