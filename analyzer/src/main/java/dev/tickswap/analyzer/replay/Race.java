package dev.tickswap.analyzer.replay;

import dev.tickswap.core.config.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/*
 * Times candidates on one trace.
 *
 * A first pass takes the counts and cuts off the hopeless. Then all take turns, in shuffled order, through rounds of
 * warm-up and rounds that count, so that neither the compiler's progress nor a slow spell of the machine favours one.
 * A short trace is played over and over within a turn.
 */
final class Race {
    private static final int WARM_UP_ROUNDS = 3;
    private static final int TIMED_ROUNDS = 7;
    private static final int FEWEST_TIMED_ROUNDS = 3;
    /** The steps of progress. */
    static final int ROUNDS = 1 + WARM_UP_ROUNDS + TIMED_ROUNDS;

    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
    /** After this much a candidate is warm, and later, measured well enough. */
    private static final long ENOUGH_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

    private static final int CUT_OFF_FACTOR = 10;
    private static final long LEAST_CUT_OFF_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Trace trace;
    private final long operations;
    private final LongSupplier cpuNanos;

    /** Candidates that would do just the same work share a lane. */
    private final class Lane {
        final List<Settings> settings;
        final List<Double> costs = new ArrayList<>();
        Counts counts = Counts.ZERO;
        boolean cutOff;
        long warmUpNanos;
        long timedNanos;

        Lane(List<Settings> settings) {
            this.settings = settings;
        }

        void qualify(long allowedNanos) {
            long start = cpuNanos.getAsLong();
            cutOff = !pass(() -> cpuNanos.getAsLong() - start > allowedNanos);
            warmUpNanos = cpuNanos.getAsLong() - start;
        }

        void takeTurn(boolean timed) {
            if (cutOff
                    || (timed
                            ? timedNanos > ENOUGH_NANOS && costs.size() >= FEWEST_TIMED_ROUNDS
                            : warmUpNanos > ENOUGH_NANOS)) {
                return;
            }
            long start = cpuNanos.getAsLong();
            long passes = 0;
            long spentNanos = 0;
            while (spentNanos < TURN_NANOS) {
                // Reading the clock can cost more than a pass of a tiny trace.
                for (long goal = passes + passes / 4 + 1; passes < goal; passes++) {
                    pass(() -> false);
                }
                spentNanos = cpuNanos.getAsLong() - start;
            }
            if (timed) {
                timedNanos += spentNanos;
                costs.add((double) spentNanos / passes / operations);
            } else {
                warmUpNanos += spentNanos;
            }
        }

        boolean pass(BooleanSupplier outOfTime) {
            counts = Counts.ZERO;
            boolean finished = true;
            for (int index = 0; finished && index < settings.size(); index++) {
                Player player = new Player(trace.scripts().get(index), settings.get(index));
                finished = player.play(outOfTime);
                counts = counts.plus(player.counts());
            }
            return finished;
        }

        Outcome outcome(Candidate candidate) {
            List<Double> sorted = cutOff
                    ? List.of((double) warmUpNanos / operations)
                    : costs.stream().sorted().toList();
            return new Outcome(
                    candidate,
                    cutOff,
                    sorted.get(sorted.size() / 2),
                    sorted.get(0),
                    sorted.get(sorted.size() - 1),
                    counts);
        }
    }

    Race(Trace trace, LongSupplier cpuNanos) {
        this.trace = trace;
        this.operations = trace.operations();
        this.cpuNanos = cpuNanos;
    }

    /** The outcomes in the candidates' order. The first sets the pace, and is never cut off. */
    List<Outcome> run(List<Candidate> candidates, LongConsumer progress) {
        boolean policiesDiffer = trace.retainsCancelled();
        Map<List<Settings>, Lane> bySettings = new LinkedHashMap<>();
        Map<Candidate, Lane> byCandidate = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            List<Settings> settings = trace.scripts().stream()
                    .map(script -> candidate.settingsFor(script.log))
                    .map(given -> policiesDiffer ? given : given.keepingCancelled())
                    .toList();
            byCandidate.put(candidate, bySettings.computeIfAbsent(settings, Lane::new));
        }
        List<Lane> lanes = new ArrayList<>(bySettings.values());
        lanes.get(0).qualify(Long.MAX_VALUE);
        long allowedNanos = Math.max(LEAST_CUT_OFF_NANOS, CUT_OFF_FACTOR * lanes.get(0).warmUpNanos);
        lanes.subList(1, lanes.size()).forEach(lane -> lane.qualify(allowedNanos));
        progress.accept(1);
        Random random = new Random(1);
        for (int round = 0; round < WARM_UP_ROUNDS + TIMED_ROUNDS; round++) {
            Collections.shuffle(lanes, random);
            for (Lane lane : lanes) {
                lane.takeTurn(round >= WARM_UP_ROUNDS);
            }
            progress.accept(1);
        }
        return byCandidate.entrySet().stream()
                .map(entry -> entry.getValue().outcome(entry.getKey()))
                .toList();
    }
}
