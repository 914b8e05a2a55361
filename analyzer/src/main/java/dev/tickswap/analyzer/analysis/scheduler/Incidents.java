package dev.tickswap.analyzer.analysis.scheduler;

import dev.tickswap.analyzer.analysis.measure.Sums;
import dev.tickswap.analyzer.recording.Span;
import java.util.List;

/** The rare things that happened on a scheduler. None of them is sampled. */
public record Incidents(List<Death> deaths, List<LongRun> longRuns, ClockSteps clockSteps) {
    /** A run counts as long from here on. */
    public static final long LONG_RUN_NANOS = 3_000_000_000L;

    static final Incidents NONE = new Incidents(List.of(), List.of(), ClockSteps.NONE);

    private static final int KEPT = 64;

    /** {@code count} like throwables that each ended a periodic task or a whole Timer. */
    public record Death(
            String task,
            String exception,
            String rootCause,
            boolean timerDied,
            long count,
            Span span,
            boolean beforeRecording) {
        static Death merge(List<Death> parts) {
            Death first = Sums.top(parts, death -> -death.span.fromNanos(), 1).get(0);
            return new Death(
                    first.task,
                    first.exception,
                    first.rootCause,
                    first.timerDied,
                    Sums.sum(parts, Death::count),
                    parts.stream().map(Death::span).reduce(Span.NEVER, Span::with),
                    first.beforeRecording);
        }
    }

    /**
     * The longest run of a task, as last seen in progress.
     *
     * @param returned it ended while its scheduler was still in service
     * @param starved the tasks queued then, if none had started in the last {@link #LONG_RUN_NANOS}; else 0
     */
    public record LongRun(String task, String thread, Span span, boolean returned, long starved) {
        public long forNanos() {
            return span.durationNanos();
        }
    }

    /** {@code largestNanos} is negative for a step backwards. */
    public record ClockSteps(long count, long largestNanos) {
        static final ClockSteps NONE = new ClockSteps(0, 0);

        ClockSteps plus(ClockSteps other) {
            boolean larger = Math.abs(other.largestNanos) > Math.abs(largestNanos);
            return new ClockSteps(count + other.count, larger ? other.largestNanos : largestNanos);
        }
    }

    public static Incidents of(Death death) {
        return new Incidents(List.of(death), List.of(), ClockSteps.NONE);
    }

    public static Incidents of(LongRun run) {
        return new Incidents(List.of(), List.of(run), ClockSteps.NONE);
    }

    public static Incidents ofClockStep(long stepNanos) {
        return new Incidents(List.of(), List.of(), new ClockSteps(1, stepNanos));
    }

    Incidents plus(Incidents other) {
        if (other.equals(NONE)) {
            return this;
        }
        List<Incidents> both = List.of(this, other);
        List<Death> allDeaths = Sums.mergeBy(
                Sums.all(both, Incidents::deaths),
                death -> List.of(death.task, death.exception, death.rootCause, death.timerDied),
                Death::merge);
        List<LongRun> allRuns = Sums.mergeBy(
                Sums.all(both, Incidents::longRuns),
                run -> List.of(run.task, run.returned),
                runs -> Sums.top(runs, LongRun::forNanos, 1).get(0));
        return new Incidents(
                Sums.top(allDeaths, Death::count, KEPT),
                Sums.top(allRuns, LongRun::forNanos, KEPT),
                clockSteps.plus(other.clockSteps));
    }
}
