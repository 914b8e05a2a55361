package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.text.Units;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An agent option string, and why. Any change needs a clear gain; without one the answer is {@code engine=jdk}.
 *
 * @param options null if the recording holds too little to recommend anything
 * @param passedOver for the options of each other candidate, the test that it failed, with the figures
 */
public record Recommendation(@Nullable String options, String reason, Map<String, String> passedOver) {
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
                "The recording has only " + Units.count(events, "timer event") + ", and a recommendation needs "
                        + FEWEST_EVENTS + ". Record for longer, under real load. If this is all that the application"
                        + " does with executors and Timers, their engine does not matter.",
                Map.of());
    }

    /** {@code outcomes} are in the order of {@link Candidate#standardAnd}. */
    static Recommendation of(List<Outcome> outcomes, long busiestSecondOperations) {
        Outcome stock = outcomes.get(0);
        List<Outcome> removing = eligible(outcomes, true);
        long keptPeak = stock.counts().peakQueue();
        long removedPeak =
                removing.isEmpty() ? keptPeak : removing.get(0).counts().peakQueue();
        boolean pileUp = keptPeak >= PILE_UP_FACTOR * removedPeak && keptPeak - removedPeak >= PILE_UP_TIMERS;
        Recommendation engine = engine(pileUp ? removing : eligible(outcomes, false), busiestSecondOperations);
        Map<String, String> passedOver = new HashMap<>(engine.passedOver());
        for (Outcome outcome : outcomes) {
            if (outcome.cutOff()) {
                passedOver.put(outcome.options(), "too slow to finish");
            } else if (!outcome.candidate().winsOnCost()) {
                passedOver.put(outcome.options(), outcome.candidate().drawback());
            } else if (outcome.candidate().removesCancelled() != pileUp) {
                passedOver.put(
                        outcome.options(),
                        pileUp
                                ? "would queue " + Units.count(keptPeak, "task") + ", not " + Units.count(removedPeak)
                                : "cuts the queue from " + Units.count(keptPeak) + " to " + Units.count(removedPeak)
                                        + "; needs half, and " + Units.count(PILE_UP_TIMERS) + " fewer");
            }
        }
        String policy = pileUp
                ? "Cancelled tasks pile up: cancel=remove cuts the peak queue from " + Units.count(keptPeak) + " to "
                        + Units.count(removedPeak) + ". "
                : "";
        return new Recommendation(engine.options(), policy + engine.reason(), Map.copyOf(passedOver));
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
        Map<String, String> passedOver = new HashMap<>();
        outcomes.stream()
                .skip(1)
                .forEach(outcome ->
                        notClearlyCheaper(outcome, jdk).ifPresent(why -> passedOver.put(outcome.options(), why)));
        List<Outcome> clearlyCheaper = outcomes.stream()
                .skip(1)
                .filter(outcome -> !passedOver.containsKey(outcome.options()))
                .toList();
        if (clearlyCheaper.isEmpty()) {
            return new Recommendation(
                    jdk.options(),
                    "With at most " + Units.count(jdk.counts().peakQueue(), "timer") + " queued, " + jdk.options()
                            + " costs " + cost(jdk)
                            + " an operation, and no change of engine is clearly worth making.",
                    passedOver);
        }
        double lowest = clearlyCheaper.stream()
                .min(Comparator.comparingDouble(Outcome::nanosPerOperation))
                .orElseThrow()
                .nanosPerOperation();
        Outcome best = clearlyCheaper.stream()
                .filter(outcome -> outcome.nanosPerOperation() <= TIE * lowest)
                .findFirst()
                .orElseThrow();
        double savedNanos = savedNanos(best, jdk, busiestSecondOperations);
        boolean worthIt = savedNanos >= LEAST_SAVING_NANOS_PER_SECOND;
        for (Outcome outcome : clearlyCheaper) {
            double saved = savedNanos(outcome, jdk, busiestSecondOperations);
            passedOver.put(
                    outcome.options(),
                    saved < LEAST_SAVING_NANOS_PER_SECOND
                            ? "saves " + nanos(saved) + " a second; needs " + nanos(LEAST_SAVING_NANOS_PER_SECOND)
                            : outcome.nanosPerOperation() <= TIE * lowest
                                    ? "within 15% of a plainer choice, at " + cost(best)
                                    : "costs " + cost(outcome) + " against " + cost(best));
        }
        if (worthIt) {
            passedOver.remove(best.options());
            passedOver.put(jdk.options(), "costs " + cost(jdk) + " against " + cost(best));
        }
        String comparison = best.options() + " costs " + cost(best) + " an operation against " + cost(jdk) + " for "
                + jdk.options();
        String saving = Units.duration(Math.round(savedNanos)) + " of CPU in the busiest second ("
                + Units.count(busiestSecondOperations, "operation") + ")";
        return worthIt
                ? new Recommendation(best.options(), comparison + ", which saves " + saving + ".", passedOver)
                : new Recommendation(
                        jdk.options(), comparison + ", but that would save only " + saving + ".", passedOver);
    }

    private static Optional<String> notClearlyCheaper(Outcome outcome, Outcome jdk) {
        double most = Math.min(CLEAR_SHARE * jdk.nanosPerOperation(), jdk.nanosPerOperation() - LEAST_SAVING_NANOS);
        if (most <= 0) {
            return Optional.of("cannot save " + nanos(LEAST_SAVING_NANOS) + " of " + cost(jdk));
        }
        if (outcome.nanosPerOperation() > most) {
            return Optional.of("costs " + cost(outcome) + "; needs under " + nanos(Math.floor(most)));
        }
        return outcome.nanosPerOperation() < jdk.leastNanos()
                ? Optional.empty()
                : Optional.of("no cheaper than jdk's best round, " + nanos(jdk.leastNanos()));
    }

    private static double savedNanos(Outcome outcome, Outcome jdk, long operations) {
        return (jdk.nanosPerOperation() - outcome.nanosPerOperation()) * (double) operations;
    }

    private static String cost(Outcome outcome) {
        return nanos(outcome.nanosPerOperation());
    }

    private static String nanos(double nanos) {
        return Units.duration(Math.round(nanos));
    }
}
