package dev.tickswap.analyzer.replay;

import dev.tickswap.analyzer.recording.Recording;
import dev.tickswap.analyzer.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** A recording's timers in memory, ready to be raced through the engines. */
public final class Replayer {
    /** The steps of progress in {@link #race}. */
    public static final int ROUNDS = Race.ROUNDS;

    /** A queue that replays this much deeper than it was recorded must have been emptied in ways that leave no event. */
    private static final int UNEXPLAINED_DEPTH = 1_000;

    private final String source;
    private final Trace trace;
    private final List<String> readWarnings;

    Replayer(String source, Trace trace, List<String> readWarnings) {
        this.source = source;
        this.trace = trace;
        this.readWarnings = readWarnings;
    }

    /**
     * Reads the earliest {@code maxEvents} of the schedulers whose name or creation site contains {@code filter}.
     *
     * @throws dev.tickswap.analyzer.UnusableInputException if that leaves nothing to replay
     */
    public static Replayer read(Recording recording, int maxEvents, String filter, LongConsumer bytesRead) {
        TraceReader reader = new TraceReader(recording.source(), recording.startNanos(), maxEvents, filter);
        List<String> warnings = recording.read(reader, bytesRead);
        return new Replayer(recording.source(), reader.finish(), warnings);
    }

    /** Races the standard candidates and {@code others}, timed by a clock of this thread's CPU time. */
    public Replay race(List<Candidate> others, LongSupplier cpuNanos, LongConsumer roundsDone) {
        List<Outcome> outcomes =
                new Race(trace, cpuNanos).run(Candidate.standardAnd(others, trace.hasTimer()), roundsDone);
        List<String> warnings = new ArrayList<>(readWarnings);
        warnings.addAll(trace.warnings());
        warnings.addAll(purges());
        return new Replay(
                source,
                trace.durationNanos(),
                trace.operations(),
                schedulers(),
                outcomes.get(0),
                outcomes.stream()
                        .sorted(Comparator.comparing(Outcome::cutOff).thenComparingDouble(Outcome::nanosPerOperation))
                        .toList(),
                trace.retainsCancelled(),
                trace.events() < Recommendation.FEWEST_EVENTS
                        ? Recommendation.none(trace.events())
                        : Recommendation.of(outcomes, trace.busiestSecondOperations()),
                trace.reach(),
                warnings);
    }

    private List<Replay.Scheduler> schedulers() {
        return trace.scripts().stream()
                .map(script -> new Replay.Scheduler(
                        script.log.history.name(),
                        script.log.api().name().toLowerCase(Locale.ROOT),
                        script.log.history.createdAt(),
                        script.adds.length,
                        script.cancels.length))
                .sorted(Comparator.comparingLong(Replay.Scheduler::queued).reversed())
                .toList();
    }

    private List<String> purges() {
        List<String> warnings = new ArrayList<>();
        Candidate stock = Candidate.parse("engine=jdk");
        for (Script script : trace.scripts()) {
            SchedulerLog log = script.log;
            if (log.showsStockDepth() && script.retainsCancelled()) {
                Player player = new Player(script, stock.settingsFor(log));
                player.play(() -> false);
                long peak = player.counts().peakQueue();
                if (peak > 2 * log.history.peakDepth() + UNEXPLAINED_DEPTH) {
                    warnings.add(log.history.name() + " held at most " + Units.count(log.history.peakDepth(), "timer")
                            + " but "
                            + Units.count(peak) + " in replay, as when the application calls purge(), which leaves no"
                            + " event; the gain from cancel=remove is overstated");
                }
            }
        }
        return warnings;
    }
}
