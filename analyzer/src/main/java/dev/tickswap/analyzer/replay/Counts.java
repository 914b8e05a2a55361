package dev.tickswap.analyzer.replay;

/**
 * What an engine did with a trace. These are the same in every replay of it.
 *
 * @param moved timers moved down a wheel, or scanned before their round
 * @param peakQueue the most timers that any one scheduler held
 */
public record Counts(long fired, long moved, long wakeups, long peakQueue) {
    static final Counts ZERO = new Counts(0, 0, 0, 0);

    Counts plus(Counts other) {
        return new Counts(
                fired + other.fired,
                moved + other.moved,
                wakeups + other.wakeups,
                Math.max(peakQueue, other.peakQueue));
    }
}
