package dev.tickswap.analyzer.analysis;

import java.util.List;

/**
 * One step of the time line, over all schedulers. JVMs are laid over each other, each from its own start.
 *
 * @param skew of the fires that started in it
 * @param pauseNanos how much of it the JVM was paused; of several JVMs, the most paused
 * @param depth the most tasks seen queued in it, or else the last seen before; queues are looked at once a second
 * @param cancelledHeld the cancelled among them
 * @param levels those of them in wheels, by place: the heap, then each level from the finest
 */
public record Slice(
        long offsetNanos,
        long widthNanos,
        Distribution skew,
        long pauseNanos,
        long cascadeNanos,
        long moved,
        long depth,
        long cancelledHeld,
        List<Long> levels) {

    static Slice merge(List<Slice> parts) {
        return new Slice(
                parts.get(0).offsetNanos,
                parts.get(0).widthNanos,
                Distribution.merge(Sums.each(parts, Slice::skew)),
                Sums.max(parts, Slice::pauseNanos),
                Sums.sum(parts, Slice::cascadeNanos),
                Sums.sum(parts, Slice::moved),
                Sums.sum(parts, Slice::depth),
                Sums.sum(parts, Slice::cancelledHeld),
                parts.stream().map(Slice::levels).reduce(List.of(), Sums::byPlace));
    }
}
