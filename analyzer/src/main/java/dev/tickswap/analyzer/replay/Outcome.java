package dev.tickswap.analyzer.replay;

/**
 * How one candidate did. Costs are CPU nanoseconds per add, cancel or fire.
 *
 * @param nanosPerOperation the median of the rounds. If it was cut off, a lower bound, and the counts are partial
 */
public record Outcome(
        Candidate candidate,
        boolean cutOff,
        double nanosPerOperation,
        double leastNanos,
        double mostNanos,
        Counts counts) {
    public String options() {
        return candidate.toString();
    }
}
