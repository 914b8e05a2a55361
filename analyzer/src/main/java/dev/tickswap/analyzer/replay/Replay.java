package dev.tickswap.analyzer.replay;

import java.util.List;
import java.util.Optional;

/**
 * The result of a replay.
 *
 * @param schedulers the busiest first
 * @param stock the outcome of {@code engine=jdk}
 * @param outcomes the cheapest first, and last those that were cut off
 * @param policiesDiffer whether any cancelled task stays queued under {@code cancel=keep}
 * @param reach says how much of the JVM's timer traffic an engine can change
 */
public record Replay(
        String source,
        long durationNanos,
        long operations,
        List<Scheduler> schedulers,
        Outcome stock,
        List<Outcome> outcomes,
        boolean policiesDiffer,
        Recommendation recommendation,
        String reach,
        List<String> warnings) {

    /** What no replay can tell. */
    public static final List<String> LIMITS = List.of(
            "Replay times the queue alone, on one thread of this machine. It cannot know lock contention, the OS's"
                    + " wake-up latency or the cost of garbage collection, and so says nothing of skew.",
            "'tickswap ab --pid' can disagree, and is then the one to trust. It times whole schedule and cancel calls, with the"
                    + " lock and the agent's hooks, so its gain is a smaller ratio. It counts any sure 5% at the usual"
                    + " rate, where replay wants 25% and takes the busiest second. And it runs the JDK's real queue,"
                    + " which replay only models.");

    /** {@code queued} counts each period of a periodic task. */
    public record Scheduler(String name, String kind, String createdAt, long queued, long cancelled) {}

    /** The test that this outcome failed. Empty for the recommended one, and if there is none. */
    public Optional<String> whyPassedOver(Outcome outcome) {
        return Optional.ofNullable(recommendation.passedOver().get(outcome.options()));
    }

    /** The outcomes without those that only repeat another under a cancel policy that changes nothing. */
    public List<Outcome> distinctOutcomes() {
        return outcomes.stream()
                .filter(outcome -> policiesDiffer
                        || outcomes.stream()
                                .noneMatch(twin -> outcome.options().equals(twin.options() + ",cancel=remove")))
                .toList();
    }
}
