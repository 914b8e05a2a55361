package dev.tickswap.analyzer.analysis;

import dev.tickswap.analyzer.analysis.scheduler.SchedulerSummary;
import dev.tickswap.analyzer.analysis.skew.Cause;
import dev.tickswap.analyzer.analysis.skew.Causes;
import dev.tickswap.analyzer.analysis.task.TaskSummary;
import dev.tickswap.analyzer.recording.Span;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * When things were first and last seen, which dates the findings. Each sort of thing is kept apart by size, in powers
 * of two, so that a finding about waits of a second is not dated by waits of a millisecond.
 *
 * <p>A sort is a {@link Cause} of lateness, the name of a task that held the worker, or a {@link Sort}.
 */
public final class Occasions implements Observer {
    /** Sizes go from about a millisecond to about two minutes. A smaller wait or run is not noted. */
    private static final int LEAST_BITS = 20;

    private static final int SIZES = 18;
    private static final int MAX_SORTS = 64;
    private static final long LEAST_HOLD_NANOS = 50_000_000;
    private static final Cause[] CAUSES = Cause.values();

    /** For each sort, the first and the last time of each size. */
    private final Map<Object, long[]> times = new HashMap<>();

    public enum Sort {
        OVERRUN,
        FAILURE,
        STALL,
        CLOCK_STEP
    }

    /** When the task met with this, at about this size or more. */
    public static Span of(TaskSummary task, Object sort, long nanos) {
        return span(task.observed(Occasions.class).stream(), sort, nanos);
    }

    public static Span of(SchedulerSummary scheduler, Object sort, long nanos) {
        return span(scheduler.tasks().stream().flatMap(task -> task.observed(Occasions.class).stream()), sort, nanos);
    }

    public static Span of(Analysis jvm, Sort sort, long nanos) {
        return span(Stream.of(jvm.observed(Occasions.class)), sort, nanos);
    }

    private static Span span(Stream<Occasions> parts, Object sort, long nanos) {
        return parts.flatMap(part -> Stream.ofNullable(part.times.get(sort)))
                .map(bounds -> {
                    Span all = Span.NEVER;
                    for (int size = sizeOf(nanos); size < SIZES; size++) {
                        all = all.with(new Span(bounds[size], bounds[SIZES + size]));
                    }
                    return all;
                })
                .reduce(Span.NEVER, Span::with);
    }

    @Override
    public void see(Event event) {
        long at = event.timeNanos();
        if (event instanceof Event.Failure) {
            note(Sort.FAILURE, 0, at, at);
        } else if (event instanceof EvidenceEvent.Stall stall) {
            note(Sort.STALL, stall.durationNanos(), at, at + stall.durationNanos());
        } else if (event instanceof Event.ClockStep) {
            note(Sort.CLOCK_STEP, 0, at, at);
        }
    }

    @Override
    public void see(Event.Fire fire, Causes causes, long ownRunNanos) {
        long at = fire.timeNanos();
        if (fire.periodNanos() > 0 && ownRunNanos > fire.periodNanos()) {
            note(Sort.OVERRUN, ownRunNanos - fire.periodNanos(), at, at + fire.runNanos());
        }
        if (fire.skewNanos() >> LEAST_BITS <= 0) {
            return;
        }
        long dueNanos = at - fire.skewNanos() + causes.clockNanos();
        for (Cause cause : CAUSES) {
            if (causes.nanos(cause) >> LEAST_BITS > 0) {
                note(cause, causes.nanos(cause), dueNanos, at);
            }
        }
        long holdNanos = Math.min(fire.blockedForNanos(), causes.busyWorkerNanos());
        String blocker = fire.blockedBy();
        if (blocker != null
                && holdNanos >= LEAST_HOLD_NANOS
                && (times.size() < MAX_SORTS || times.containsKey(blocker))) {
            note(blocker, holdNanos, dueNanos, at);
        }
    }

    private void note(Object sort, long nanos, long fromNanos, long toNanos) {
        long[] bounds = times.computeIfAbsent(sort, unused -> {
            long[] never = new long[2 * SIZES];
            Arrays.fill(never, 0, SIZES, Span.NEVER.fromNanos());
            Arrays.fill(never, SIZES, 2 * SIZES, Span.NEVER.toNanos());
            return never;
        });
        int size = sizeOf(nanos);
        bounds[size] = Math.min(bounds[size], fromNanos);
        bounds[SIZES + size] = Math.max(bounds[SIZES + size], toNanos);
    }

    private static int sizeOf(long nanos) {
        return Math.min(SIZES - 1, Long.SIZE - Long.numberOfLeadingZeros(nanos >> (LEAST_BITS + 1)));
    }
}
