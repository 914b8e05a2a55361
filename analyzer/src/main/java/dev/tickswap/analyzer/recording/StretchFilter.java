package dev.tickswap.analyzer.recording;

import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recording's events into those of one that covered only a stretch of it, so that no reader needs to know.
 *
 * <p>Each scheduler gets statistics at both ends, and totals count from the start. What still weighs on the stretch is
 * kept, wherever its event lies: deaths, pauses, a run that reaches into it, and a fire that was overdue in it. Such
 * fires are marked as outside the sample, so they count for findings and maxima but not for totals or percentiles.
 */
final class StretchFilter implements Consumer<Event> {
    /** A fire after the stretch belongs to it if it had been due for this long at its end. */
    private static final long OVERDUE_NANOS = 100_000_000;
    /** For so long the agent takes no new stack of a task. */
    private static final long STACK_LASTS_NANOS = 10_000_000_000L;

    private final Span stretch;
    private final Edge start;
    private final Edge end;
    private final Consumer<Event> sink;
    private final Map<Long, Event.Stats> atStart = new HashMap<>();
    /** The running totals of failures and rejections before the stretch, by subject. */
    private final Map<Object, EvidenceEvent> counted = new HashMap<>();
    /** A chunk's totals of failures and rejections, which must be taken in order of time. */
    private final List<EvidenceEvent> waiting = new ArrayList<>();

    /** Totals are a second apart, so the failures in the stretch are counted from their own events. */
    private final Map<Object, Failures> failedInside = new HashMap<>();

    private record Failures(long count, long lastNanos) {
        Failures plus(Failures other) {
            return new Failures(count + other.count, Math.max(lastNanos, other.lastNanos));
        }
    }

    private final Map<Long, Long> runningAtStart = new HashMap<>();

    /** Those that rejected a task in the stretch, which a scheduler can do long after it has ended. */
    private final Set<Long> rejecting = new HashSet<>();

    /** Both edges have seen their chunks. */
    StretchFilter(Span stretch, Edge start, Edge end, Consumer<Event> sink) {
        this.stretch = stretch;
        this.start = start;
        this.end = end;
        this.sink = sink;
        for (Event.Stats stats : start.statistics()) {
            atStart.put(stats.schedulerId(), stats);
            if (stats.longestRun() != null) {
                runningAtStart.put(stats.schedulerId(), stats.longestRun().timerId());
            }
        }
        for (Event.Stats stats : end.statistics()) {
            if (rebased(stats, false).totals().rejected() > 0) {
                rejecting.add(stats.schedulerId());
            }
        }
    }

    /** Call before the events of the chunk in which the stretch starts. */
    void starts() {
        handOver(start);
    }

    /** Call before the events of the chunk in which it ends. */
    void ends() {
        handOver(end);
    }

    private void handOver(Edge edge) {
        for (Event.Stats stats : edge.statistics()) {
            if (!isGone(stats) && (edge == start || !stats.ended() || rejecting.contains(stats.schedulerId()))) {
                sink.accept(rebased(stats, false));
            }
        }
        Event.ProcessCpu cpu = edge.cpu();
        if (cpu != null) {
            sink.accept(cpu);
        }
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.OfTimer || event instanceof Event.ChunkEnd) {
            settle();
        } else if (event instanceof EvidenceEvent.FailureTotal || event instanceof EvidenceEvent.RejectionTotal) {
            waiting.add((EvidenceEvent) event);
            return;
        }
        Event kept = event instanceof Event.OfScheduler ofScheduler ? ofScheduler(ofScheduler) : ofJvm(event);
        if (kept != null) {
            sink.accept(kept);
        }
    }

    private @Nullable Event ofScheduler(Event.OfScheduler event) {
        boolean inside = stretch.contains(event.timeNanos());
        if (event instanceof Event.OfTimer) {
            return inside ? event : event instanceof Event.Fire fire ? reachingIn(fire) : null;
        } else if (isGone(event)) {
            return null;
        } else if (event instanceof Event.Stats stats) {
            return inside ? rebased(stats, start.isFollowedBy(stats)) : null;
        } else if (event instanceof Event.Failure failure && (failure.periodic() || failure.timerDied())) {
            return event.timeNanos() < stretch.toNanos() ? event : null;
        } else if (event instanceof Event.Failure failure && inside) {
            failedInside.merge(
                    List.of(
                            failure.schedulerId(),
                            failure.task(),
                            failure.exception(),
                            failure.rootCause(),
                            failure.handled()),
                    new Failures(failure.weight(), failure.timeNanos()),
                    Failures::plus);
        } else if (event instanceof EvidenceEvent.RunStack stack && !inside) {
            long beganNanos = stack.timeNanos() - stack.runningNanos();
            boolean holdsOn = Long.valueOf(stack.timerId()).equals(runningAtStart.get(stack.schedulerId()));
            // An earlier stack of a wrapper may show another handler.
            long sinceNanos = stretch.fromNanos() - (stack.wrapper() ? 0 : STACK_LASTS_NANOS);
            return beganNanos < stretch.toNanos() && (holdsOn || stack.timeNanos() > sinceNanos) ? event : null;
        }
        return inside ? event : null;
    }

    /** Whether its scheduler had ended before the stretch. A Timer that died is still missed. */
    private boolean isGone(Event.OfScheduler event) {
        Event.Stats first = atStart.get(event.schedulerId());
        return first != null
                && first.ended()
                && first.state() != State.DIED
                && !rejecting.contains(event.schedulerId());
    }

    /** Events that describe the JVM pass at any time, and so do those of the report without the agent. */
    private @Nullable Event ofJvm(Event event) {
        long durationNanos;
        if (event instanceof Event.Pause pause) {
            durationNanos = pause.durationNanos();
        } else if (event instanceof Event.AllocationStall stall) {
            durationNanos = stall.durationNanos();
        } else if (event instanceof EvidenceEvent.Stall stall) {
            durationNanos = stall.durationNanos();
        } else if (event instanceof Event.ProcessCpu) {
            durationNanos = 0;
        } else if (event instanceof Event.Agent agent) {
            return withoutForgotten(agent);
        } else if (event instanceof Event.ChunkEnd) {
            return new Event.ChunkEnd(Math.min(event.timeNanos(), stretch.toNanos()));
        } else {
            return event;
        }
        return event.timeNanos() < stretch.toNanos() && event.timeNanos() + durationNanos >= stretch.fromNanos()
                ? event
                : null;
    }

    private Event.@Nullable Fire reachingIn(Event.Fire fire) {
        boolean late = fire.timeNanos() >= stretch.toNanos();
        if (late
                ? fire.timeNanos() - fire.skewNanos() > stretch.toNanos() - OVERDUE_NANOS
                : fire.timeNanos() + fire.runNanos() <= stretch.fromNanos()) {
            return null;
        }
        // Of the one only the wait is in the stretch, and of the other only the run.
        return new Event.Fire(
                fire.timeNanos(),
                fire.schedulerId(),
                fire.timerId(),
                fire.task(),
                late ? 0 : fire.runNanos(),
                late ? fire.skewNanos() : 0,
                fire.periodNanos(),
                fire.fixedRate(),
                late ? fire.busyNanos() : 0,
                late ? fire.freeForNanos() : 0,
                late ? fire.blockedBy() : null,
                late ? fire.blockedForNanos() : 0,
                late ? fire.tickDelayNanos() : 0,
                late ? fire.clockStepNanos() : 0,
                late ? fire.handOffNanos() : 0,
                true,
                fire.weight(),
                fire.threadId());
    }

    /** With {@code straddles}, their peaks may be from before the stretch, and so are left out. */
    private Event.Stats rebased(Event.Stats stats, boolean straddles) {
        Event.Stats first = atStart.get(stats.schedulerId());
        Totals before = first == null ? Totals.ZERO : first.totals();
        return new Event.Stats(
                stats.timeNanos(),
                stats.schedulerId(),
                stats.name(),
                stats.kind(),
                stats.createdAt(),
                stats.createdEpochMillis(),
                stats.state(),
                stats.setup(),
                stats.totals().minus(before).combine(Totals.ZERO, Math::max),
                stats.depth(),
                stats.cancelledHeld(),
                straddles ? Math.max(stats.depth(), first == null ? 0 : first.depth()) : stats.peakDepth(),
                straddles ? 0 : stats.maxSkewNanos(),
                stats.levels(),
                stats.running(),
                stats.longestRun(),
                stats.generation(),
                stats.generationStartEpochMillis(),
                stats.lostReports(),
                stats.peakWeight(),
                stats.peakRunWeight());
    }

    private static Event withoutForgotten(Event.Agent agent) {
        return new Event.Agent(
                agent.timeNanos(),
                agent.formatVersion(),
                agent.agentVersion(),
                agent.options(),
                agent.attached(),
                agent.startedEpochMillis(),
                agent.host(),
                agent.pid(),
                agent.javaVersion(),
                Event.Forgotten.NONE,
                agent.lostReports(),
                agent.noEffect());
    }

    private void settle() {
        if (waiting.isEmpty()) {
            return;
        }
        waiting.removeIf(this::isGone);
        waiting.sort(Comparator.comparingLong(Event::timeNanos));
        for (EvidenceEvent total : waiting) {
            if (total instanceof EvidenceEvent.FailureTotal failures) {
                failures(failures);
            } else if (total instanceof EvidenceEvent.RejectionTotal rejections) {
                rejections(rejections);
            }
        }
        waiting.clear();
    }

    private void failures(EvidenceEvent.FailureTotal total) {
        if (total.fatal()) {
            if (total.lastNanos() < stretch.toNanos()) {
                sink.accept(total);
            }
            return;
        } else if (total.lastNanos() < stretch.fromNanos()) {
            counted.put(total.subject(), total);
            return;
        }
        Failures inside = failedInside.get(
                List.of(total.schedulerId(), total.task(), total.exception(), total.rootCause(), total.handled()));
        if (inside != null) {
            EvidenceEvent.FailureTotal before = (EvidenceEvent.FailureTotal) counted.get(total.subject());
            long since = total.count() - (before == null ? 0 : before.count());
            long unread = since - total.read() + (before == null ? 0 : before.read());
            long count = Math.min(since, inside.count);
            long timeNanos = Math.min(total.timeNanos(), stretch.toNanos());
            sink.accept(new EvidenceEvent.FailureTotal(
                    timeNanos,
                    total.schedulerId(),
                    total.task(),
                    total.exception(),
                    total.rootCause(),
                    count,
                    count - Math.min(count, Math.max(0, unread)),
                    false,
                    total.handled(),
                    total.atShutdown(),
                    timeNanos - Math.min(total.lastNanos(), inside.lastNanos)));
        }
    }

    private void rejections(EvidenceEvent.RejectionTotal total) {
        long lastNanos = total.timeNanos() - total.sinceLastNanos();
        if (lastNanos < stretch.fromNanos()) {
            counted.put(total.subject(), total);
        } else if (stretch.contains(lastNanos)) {
            EvidenceEvent.RejectionTotal before = (EvidenceEvent.RejectionTotal) counted.get(total.subject());
            sink.accept(new EvidenceEvent.RejectionTotal(
                    total.timeNanos(),
                    total.schedulerId(),
                    total.count() - (before == null ? 0 : before.count()),
                    total.fromOutside() - (before == null ? 0 : before.fromOutside()),
                    total.task(),
                    total.site(),
                    total.sinceLastNanos(),
                    total.shutdownSite(),
                    total.sinceShutdownNanos(),
                    total.atExit()));
        }
    }
}
