package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerLateness;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sets each worker's lateness against what Linux has added to its waits for a CPU in the same time. A worker is read when it
 * has been late, and otherwise once a second, so that old waits explain no new lateness. However many workers there are, a
 * look reads {@value #MAX_READS}: the latest first, and then those that have gone unread the longest.
 */
final class CpuWaits {
    static final int MAX_READS = 32;
    private static final long NOTABLE_NANOS = 5_000_000;
    private static final long STALE_NANOS = 1_000_000_000;

    private final EvidenceSink sink;
    private final ToLongFunction<String> waitOfThread;
    private final Map<WorkerLateness, Reading> readings = new WeakHashMap<>();

    private final List<Due> due = new ArrayList<>();

    private record Reading(long atNanos, long lateNanos, long waitNanos) {}

    /** {@code lateNanos} is 0 if it is not notable. */
    private record Due(long schedulerId, WorkerLateness worker, long lateNanos, long unreadNanos) {}

    CpuWaits(EvidenceSink sink, ToLongFunction<String> waitOfThread) {
        this.sink = sink;
        this.waitOfThread = waitOfThread;
    }

    void look(Collection<SchedulerProbe> schedulers, long nowNanos) {
        due.clear();
        for (SchedulerProbe probe : schedulers) {
            for (WorkerProbe worker : probe.workers()) {
                consider(probe.id(), worker.lateness(), nowNanos);
            }
        }
        readSome(nowNanos);
    }

    void consider(long schedulerId, @Nullable WorkerLateness worker, long nowNanos) {
        if (worker != null && !worker.thread().isEmpty()) {
            Reading last = readings.get(worker);
            long late = last == null ? 0 : worker.totalNanos() - last.lateNanos;
            long unread = last == null ? Long.MAX_VALUE : nowNanos - last.atNanos;
            if (late >= NOTABLE_NANOS || unread >= STALE_NANOS) {
                due.add(new Due(schedulerId, worker, late >= NOTABLE_NANOS ? late : 0, unread));
            }
        }
    }

    void readSome(long nowNanos) {
        due.sort(Comparator.comparingLong(Due::lateNanos)
                .thenComparingLong(Due::unreadNanos)
                .reversed());
        due.stream().limit(MAX_READS).forEach(each -> read(each.schedulerId, each.worker, nowNanos));
        due.clear();
    }

    private void read(long schedulerId, WorkerLateness worker, long nowNanos) {
        Reading now = new Reading(nowNanos, worker.totalNanos(), waitOfThread.applyAsLong(worker.thread()));
        Reading last = readings.put(worker, now);
        if (last != null && last.waitNanos != SchedStat.UNKNOWN && now.waitNanos != SchedStat.UNKNOWN) {
            long late = now.lateNanos - last.lateNanos;
            if (late >= NOTABLE_NANOS) {
                sink.write(new EvidenceEvent.CpuWait(
                        Event.UNTIMED, schedulerId, late, Math.min(late, now.waitNanos - last.waitNanos)));
            }
        }
    }
}
