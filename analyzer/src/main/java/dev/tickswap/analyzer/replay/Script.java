package dev.tickswap.analyzer.replay;

import dev.tickswap.core.config.SchedulerKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One scheduler's timers, ready to play. Times count from its start, in the unit that its API counts in. */
final class Script {
    final SchedulerLog log;
    final TimeUnit unit;
    final long end;
    /** In order of their adds. */
    final ReplayTimer[] adds;
    /** Those of them that are cancelled, in that order. */
    final ReplayTimer[] cancels;

    /** A stay in the queue, in nanoseconds since the epoch. */
    record Stay(long addNanos, long deadlineNanos, long cancelNanos, boolean retained) {
        Stay earlierBy(long nanos) {
            return new Stay(
                    addNanos - nanos,
                    deadlineNanos - nanos,
                    cancelNanos == ReplayTimer.NEVER ? cancelNanos : cancelNanos - nanos,
                    retained);
        }
    }

    /** Sorts {@code stays}. */
    Script(SchedulerLog log, List<Stay> stays, long startNanos, long endNanos) {
        this.log = log;
        this.unit = log.api() == SchedulerKind.TIMER ? TimeUnit.MILLISECONDS : TimeUnit.NANOSECONDS;
        this.end = since(startNanos, endNanos);
        // Made in the order of play, so that they lie in memory as real tasks would.
        stays.sort(Comparator.comparingLong(Stay::addNanos));
        adds = new ReplayTimer[stays.size()];
        Arrays.setAll(adds, index -> timer(stays.get(index), startNanos, index));
        cancels = Arrays.stream(adds)
                .filter(ReplayTimer::isCancelled)
                .sorted(Comparator.comparingLong(timer -> timer.cancelTime))
                .toArray(ReplayTimer[]::new);
    }

    boolean retainsCancelled() {
        return Arrays.stream(cancels).anyMatch(timer -> timer.retained);
    }

    /** Adds, cancels and fires: the same for every engine and policy. */
    long operations() {
        return adds.length + Arrays.stream(adds).filter(this::leaves).count();
    }

    /** Whether a timer is cancelled or fires before the end. */
    boolean leaves(ReplayTimer timer) {
        return timer.isCancelled() || timer.deadline <= end;
    }

    private ReplayTimer timer(Stay stay, long startNanos, int sequence) {
        long add = Math.min(end, since(startNanos, stay.addNanos()));
        long deadline = since(startNanos, stay.deadlineNanos());
        // A late worker can let a cancel come after the deadline. Ours is never late, and must not fire that timer.
        long cancel = stay.cancelNanos() == ReplayTimer.NEVER
                ? ReplayTimer.NEVER
                : Math.max(add, Math.min(Math.min(deadline, end), since(startNanos, stay.cancelNanos())));
        return new ReplayTimer(add, deadline, cancel, stay.retained(), sequence);
    }

    private long since(long startNanos, long nanos) {
        return unit.convert(Math.max(0, nanos - startNanos), TimeUnit.NANOSECONDS);
    }
}
