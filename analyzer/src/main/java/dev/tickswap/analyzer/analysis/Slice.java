package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.measure.Distribution;
import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.analysis.skew.LateFire;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One step of the time line, over all schedulers.
 *
 * @param timeNanos when it starts, since the epoch; empty if its JVMs are laid over each other, each from its own start
 * @param skew of the fires that started in it; its maximum also covers those outside the sample
 * @param latest the one of them with the greatest skew
 * @param pauseNanos how much of it the JVM was paused; of several JVMs, the most paused
 * @param stallNanos likewise, how much of it the whole process did not run
 * @param depthKnown false if a queue that had not been looked at yet may have held more than {@code depth}
 * @param depth the most tasks seen queued in it, or else the last seen before; queues are looked at once a second
 * @param peakDepth the most that any one queue held between its two looks around this slice
 * @param cancelledHeld the cancelled among {@code depth}
 * @param levels those of them in wheels, by place: the heap, then each level from the finest
 */
public record Slice(
        OptionalLong timeNanos,
        long offsetNanos,
        long widthNanos,
        Distribution skew,
        @Nullable LateFire latest,
        long pauseNanos,
        long stallNanos,
        long cascadeNanos,
        long moved,
        boolean depthKnown,
        long depth,
        long peakDepth,
        long cancelledHeld,
        List<Long> levels) {

    static Slice merge(List<Slice> parts) {
        OptionalLong time = parts.get(0).timeNanos;
        return new Slice(
                parts.stream().allMatch(part -> part.timeNanos.equals(time)) ? time : OptionalLong.empty(),
                parts.get(0).offsetNanos,
                parts.get(0).widthNanos,
                Distribution.merge(Sums.each(parts, Slice::skew)),
                parts.stream()
                        .map(Slice::latest)
                        .filter(Objects::nonNull)
                        .max(Comparator.comparingLong(LateFire::skewNanos))
                        .orElse(null),
                Sums.max(parts, Slice::pauseNanos),
                Sums.max(parts, Slice::stallNanos),
                Sums.sum(parts, Slice::cascadeNanos),
                Sums.sum(parts, Slice::moved),
                parts.stream().allMatch(Slice::depthKnown),
                Sums.sum(parts, Slice::depth),
                Sums.max(parts, Slice::peakDepth),
                Sums.sum(parts, Slice::cancelledHeld),
                parts.stream().map(Slice::levels).reduce(List.of(), Sums::byPlace));
    }
}
