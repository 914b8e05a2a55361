package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent option string, and why. Any change needs a clear gain; without one the answer is {@code engine=jdk}.
 *
 * @param options null if the recording holds too little to recommend anything
 */
public record Recommendation(@Nullable String options, String reason) {
    static final int FEWEST_EVENTS = 100;

    private static final int PILE_UP_FACTOR = 2;
    private static final int PILE_UP_TIMERS = 1_000;

    /** Costs within this factor of the lowest tie with it. */
    private static final double TIE = 1.15;
    /** An engine must cost at most this share of what the JDK's queue does. */
    private static final double CLEAR_SHARE = 0.75;
    /** Less is lost again in the agent's hooks, which replay does not run. */
    private static final double LEAST_SAVING_NANOS = 15;
    /** A thousandth of a core. */
    private static final double LEAST_SAVING_NANOS_PER_SECOND = 1e6;

    static Recommendation none(long events) {
        return new Recommendation(
                null,
                "The recording has only " + Units.count(events, "operation") + " to replay, and a recommendation needs "
                        + FEWEST_EVENTS + ". Record for longer, under real load. If this is all that the application"
                        + " does with executors and Timers, their engine does not matter.");
    }

    /** {@code outcomes} are in the order of {@link Candidate#standardAnd}. */
    static Recommendation of(List<Outcome> outcomes, long busiestSecondOperations) {
        Outcome stock = outcomes.get(0);
        List<Outcome> removing = eligible(outcomes, true);
        long keptPeak = stock.counts().peakQueue();
        long removedPeak =
                removing.isEmpty() ? keptPeak : removing.get(0).counts().peakQueue();
        if (keptPeak < PILE_UP_FACTOR * removedPeak || keptPeak - removedPeak < PILE_UP_TIMERS) {
            return engine(eligible(outcomes, false), busiestSecondOperations);
        }
        Recommendation engine = engine(removing, busiestSecondOperations);
        return new Recommendation(
                engine.options(),
                "Cancelled tasks pile up: cancel=remove cuts the peak queue from " + Units.count(keptPeak) + " to "
                        + Units.count(removedPeak) + ". " + engine.reason());
    }

    private static List<Outcome> eligible(List<Outcome> outcomes, boolean removesCancelled) {
        return outcomes.stream()
                .filter(outcome -> !outcome.cutOff()
                        && outcome.candidate().winsOnCost()
                        && outcome.candidate().removesCancelled() == removesCancelled)
                .toList();
    }

    /** Chooses within one cancel policy, whose first outcome is the JDK's queue. */
    private static Recommendation engine(List<Outcome> outcomes, long busiestSecondOperations) {
        Outcome jdk = outcomes.get(0);
        List<Outcome> clearlyCheaper = outcomes.stream()
                .filter(outcome -> outcome.nanosPerOperation() <= CLEAR_SHARE * jdk.nanosPerOperation()
                        && outcome.nanosPerOperation() <= jdk.nanosPerOperation() - LEAST_SAVING_NANOS
                        && outcome.nanosPerOperation() < jdk.leastNanos())
                .toList();
        if (clearlyCheaper.isEmpty()) {
            return new Recommendation(
                    jdk.options(),
                    "With at most " + Units.count(jdk.counts().peakQueue(), "timer") + " queued, " + jdk.options()
                            + " costs " + cost(jdk)
                            + " an operation, and no change of engine is clearly worth making.");
        }
        double lowest = clearlyCheaper.stream()
                .min(Comparator.comparingDouble(Outcome::nanosPerOperation))
                .orElseThrow()
                .nanosPerOperation();
        Outcome best = clearlyCheaper.stream()
                .filter(outcome -> outcome.nanosPerOperation() <= TIE * lowest)
                .findFirst()
                .orElseThrow();
        double savedNanos = (jdk.nanosPerOperation() - best.nanosPerOperation()) * busiestSecondOperations;
        String comparison = best.options() + " costs " + cost(best) + " an operation against " + cost(jdk) + " for "
                + jdk.options();
        String saving = Units.duration(Math.round(savedNanos)) + " of CPU in the busiest second ("
                + Units.count(busiestSecondOperations, "operation") + ")";
        return savedNanos < LEAST_SAVING_NANOS_PER_SECOND
                ? new Recommendation(jdk.options(), comparison + ", but that would save only " + saving + ".")
                : new Recommendation(best.options(), comparison + ", which saves " + saving + ".");
    }

    private static String cost(Outcome outcome) {
        return Units.duration(Math.round(outcome.nanosPerOperation()));
    }
}
