package dev.tickswap.analyzer.recording;

import static java.util.Objects.requireNonNull;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Works out the statistics that the agent would have written at one instant, from the events of the chunk that has it.
 *
 * <p>Each scheduler has statistics on either side, about a second apart. The adds, fires and cancels between the two are
 * divided as their events are, and so are failures, which is exact without sampling. Rejections have no events, and a scheduler
 * that has ended has statistics only at a chunk's ends, so they come from their own totals. The rest is divided by time.
 */
final class Edge implements Consumer<Event> {
    private final long timeNanos;
    private final Map<Long, Readings> schedulers = new TreeMap<>();
    private Event.@Nullable ProcessCpu cpuBefore;
    private Event.@Nullable ProcessCpu cpuAfter;

    /** Events by their weight. {@code growth} is what they add to the queue's depth. */
    private static final class Counts {
        long added;
        long fired;
        long cancelled;
        long growth;

        void count(Event.OfTimer event, int weight) {
            if (event instanceof Event.Add) {
                added += weight;
                growth += weight;
            } else if (event instanceof Event.Cancel cancel) {
                cancelled += weight;
                growth -= cancel.retained() ? 0 : weight;
            } else if (event instanceof Event.Fire fire && !fire.outsideSample()) {
                fired += weight;
                growth -= fire.periodNanos() == 0 ? weight : 0;
            }
        }
    }

    /** One scheduler's statistics on either side, and its events between those and the instant. */
    private static final class Readings {
        final Counts earlier = new Counts();
        final Counts later = new Counts();
        /** They are kept, as they may come before the statistics that they lie between. */
        final List<Event.Failure> failures = new ArrayList<>();

        /** The most rejections that are known to be before the instant. */
        long rejected;

        long createdNanos = Long.MIN_VALUE;

        Event.@Nullable Stats before;
        Event.@Nullable Stats after;
    }

    Edge(long timeNanos) {
        this.timeNanos = timeNanos;
    }

    @Override
    public void accept(Event event) {
        long at = event.timeNanos();
        if (event instanceof Event.OfTimer timer) {
            count(timer, readings(timer));
        } else if (event instanceof Event.Failure failure) {
            readings(failure).failures.add(failure);
        } else if (event instanceof EvidenceEvent.RejectionTotal total && at - total.sinceLastNanos() < timeNanos) {
            readings(total).rejected = Math.max(readings(total).rejected, total.count());
        } else if (event instanceof Event.Created created) {
            readings(created).createdNanos = at;
        } else if (event instanceof Event.Stats stats) {
            Readings readings = readings(stats);
            readings.before = at < timeNanos ? nearer(readings.before, stats) : readings.before;
            readings.after = at < timeNanos ? readings.after : nearer(readings.after, stats);
        } else if (event instanceof Event.ProcessCpu cpu) {
            cpuBefore = at < timeNanos ? nearer(cpuBefore, cpu) : cpuBefore;
            cpuAfter = at < timeNanos ? cpuAfter : nearer(cpuAfter, cpu);
        }
    }

    private Readings readings(Event.OfScheduler event) {
        return schedulers.computeIfAbsent(event.schedulerId(), id -> new Readings());
    }

    private <T extends Event> T nearer(@Nullable T known, T next) {
        return known == null || Math.abs(next.timeNanos() - timeNanos) < Math.abs(known.timeNanos() - timeNanos)
                ? next
                : known;
    }

    private void count(Event.OfTimer event, Readings readings) {
        Event.Stats before = readings.before;
        Event.Stats after = readings.after;
        Event.Stats known = before != null ? before : after;
        long at = event.timeNanos();
        if (known != null
                && (before == null || at > before.timeNanos())
                && (after == null || at <= after.timeNanos())) {
            (at < timeNanos ? readings.earlier : readings.later).count(event, event.standsFor(known.setup()));
        }
    }

    /** Those of each scheduler that existed then, or had ended. */
    List<Event.Stats> statistics() {
        List<Event.Stats> all = new ArrayList<>();
        for (Readings readings : schedulers.values()) {
            if (readings.createdNanos < timeNanos && (readings.before != null || readings.after != null)) {
                all.add(statistics(readings));
            }
        }
        return all;
    }

    /** Whether these are their scheduler's first statistics after the instant, and so partly about the time before. */
    boolean isFollowedBy(Event.Stats stats) {
        Readings readings = schedulers.get(stats.schedulerId());
        return readings != null && readings.createdNanos < timeNanos && stats.equals(readings.after);
    }

    private Event.Stats statistics(Readings readings) {
        Event.Stats before = readings.before;
        Event.Stats after = readings.after;
        Counts earlier = readings.earlier;
        Counts later = readings.later;
        Event.Stats last = requireNonNull(after != null ? after : before);
        Totals totals;
        long depth;
        if (after == null) {
            totals = last.totals().plus(Totals.of(earlier.added, earlier.fired, earlier.cancelled));
            depth = last.depth() + earlier.growth;
        } else if (before == null && readings.createdNanos == Long.MIN_VALUE) {
            totals = after.totals().minus(Totals.of(later.added, later.fired, later.cancelled));
            depth = after.depth() - later.growth;
        } else {
            Totals start = before == null ? Totals.ZERO : before.totals();
            long startDepth = before == null ? 0 : before.depth();
            double share = share(before == null ? readings.createdNanos : before.timeNanos(), after.timeNanos());
            Totals change = after.totals().minus(start);
            Totals byTime = change.combine(Totals.ZERO, (whole, none) -> Math.round(whole * share));
            long failedEarlier = failed(readings, before == null ? Long.MIN_VALUE : before.timeNanos(), timeNanos);
            totals = start.plus(new Totals(
                    part(change.added(), earlier.added, later.added, share),
                    part(change.fired(), earlier.fired, later.fired, share),
                    part(change.cancelled(), earlier.cancelled, later.cancelled, share),
                    part(change.failed(), failedEarlier, failed(readings, timeNanos, after.timeNanos()), share),
                    Math.max(0, readings.rejected - start.rejected()),
                    byTime.cascades(),
                    byTime.moved(),
                    byTime.wakeups(),
                    byTime.lockWaits(),
                    byTime.lockWaitNanos()));
            long unexplained = after.depth() - startDepth - earlier.growth - later.growth;
            depth = startDepth + earlier.growth + Math.round(unexplained * share);
            depth = Math.min(depth, Math.max(startDepth, Math.max(after.depth(), after.peakDepth())));
        }
        Event.Stats first = before != null ? before : last;
        Event.Stats.Run run = runAt(last);
        int queued = (int) Math.max(0, depth);
        return new Event.Stats(
                timeNanos,
                last.schedulerId(),
                // A pool has its name from its first thread, which may have come since.
                last.name(),
                last.kind(),
                last.createdAt(),
                last.createdEpochMillis(),
                before == null && readings.createdNanos != Long.MIN_VALUE ? State.RUNNING : first.state(),
                first.setup(),
                totals.combine(Totals.ZERO, Math::max),
                queued,
                Math.min(queued, first.cancelledHeld()),
                queued,
                0,
                first.levels(),
                run == null ? 0 : last.running(),
                run,
                first.generation(),
                first.generationStartEpochMillis(),
                first.lostReports(),
                last.peakWeight(),
                last.peakRunWeight());
    }

    /** The longest run of these statistics, as it stood at the instant; null if it had not begun. */
    private Event.Stats.@Nullable Run runAt(Event.Stats stats) {
        Event.Stats.Run run = stats.longestRun();
        long forNanos = run == null ? 0 : run.forNanos() + timeNanos - stats.timeNanos();
        return run == null || forNanos <= 0
                ? null
                : new Event.Stats.Run(run.task(), run.timerId(), forNanos, run.thread());
    }

    /** A death's event is repeated in every chunk, so it counts where it says that it happened. */
    private static long failed(Readings readings, long fromNanos, long toNanos) {
        Span span = new Span(fromNanos, toNanos);
        return readings.failures.stream()
                .filter(one -> span.contains(
                        one.periodic() || one.timerDied() ? one.failedEpochMillis() * 1_000_000 : one.timeNanos()))
                .mapToLong(Event.Failure::weight)
                .sum();
    }

    private static long part(long change, long earlierEvents, long laterEvents, double timeShare) {
        long events = earlierEvents + laterEvents;
        return Math.round(change * (events == 0 ? timeShare : (double) earlierEvents / events));
    }

    private double share(long beforeNanos, long afterNanos) {
        return (double) (timeNanos - beforeNanos) / (afterNanos - beforeNanos);
    }

    /** Null without a reading on either side. */
    Event.@Nullable ProcessCpu cpu() {
        if (cpuBefore == null || cpuAfter == null) {
            return null;
        }
        double share = share(cpuBefore.timeNanos(), cpuAfter.timeNanos());
        return new Event.ProcessCpu(
                timeNanos, cpuBefore.cpuNanos() + Math.round((cpuAfter.cpuNanos() - cpuBefore.cpuNanos()) * share));
    }
}
