package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the schedulers on which a task is due and none starts, and says where their workers are. */
final class QueueWatch {
    private static final long STALLED_NANOS = 450_000_000;
    private static final long REPORT_EVERY_NANOS = 450_000_000;
    private static final int REPORTS_PER_STACK = 16;

    private final EvidenceSink sink;
    private final StackBudget budget;
    private Map<Long, Idle> idle = new HashMap<>();

    /** A scheduler that has started nothing since {@code sinceNanos}. */
    private static final class Idle {
        final long fired;
        final long sinceNanos;
        long reportedNanos;
        int reportsToStack;

        Idle(long fired, long sinceNanos) {
            this.fired = fired;
            this.sinceNanos = sinceNanos;
            this.reportedNanos = sinceNanos;
        }
    }

    QueueWatch(EvidenceSink sink, StackBudget budget) {
        this.sink = sink;
        this.budget = budget;
    }

    /** The whole process may have been stopped, which is no queue's fault. */
    void forget() {
        idle.clear();
    }

    void look(Collection<SchedulerProbe> schedulers, long nowNanos) {
        Map<Long, Idle> next = new HashMap<>();
        for (SchedulerProbe probe : schedulers) {
            SchedulerGauge gauge = probe.gauge();
            if (gauge != null && gauge.depth() > 0) {
                long fired = probe.totals().fired();
                Idle known = idle.get(probe.id());
                Idle state = known != null && known.fired == fired ? known : new Idle(fired, nowNanos);
                next.put(probe.id(), state);
                if (nowNanos - state.reportedNanos >= REPORT_EVERY_NANOS) {
                    check(probe, gauge.overdueNanos(), state, nowNanos);
                }
            }
        }
        idle = next;
    }

    private void check(SchedulerProbe probe, long overdueNanos, Idle state, long nowNanos) {
        Settings settings = probe.settings();
        if (overdueNanos - (settings.wake() == Settings.Wake.TICK ? settings.tickNanos() : 0) < STALLED_NANOS) {
            return;
        }
        int workers = 0;
        int running = 0;
        WorkerProbe.Sighting longest = null;
        Thread elsewhere = null;
        for (WorkerProbe worker : probe.workers()) {
            WorkerProbe.Sighting run = worker.sighting();
            Thread thread = worker.thread();
            if (run != null) {
                workers++;
                running++;
                longest = longest == null || run.runningNanos() > longest.runningNanos() ? run : longest;
            } else if (thread != null && thread.isAlive()) {
                workers++;
                elsewhere = thread;
            }
        }
        state.reportedNanos = nowNanos;
        sink.write(new EvidenceEvent.QueueStalled(
                Event.UNTIMED,
                probe.id(),
                overdueNanos,
                nowNanos - state.sinceNanos,
                state.fired,
                workers,
                running,
                longest == null ? null : longest.task(),
                stack(elsewhere, state, nowNanos)));
    }

    private EvidenceEvent.@Nullable Stack stack(@Nullable Thread thread, Idle state, long nowNanos) {
        if (thread == null || state.reportsToStack-- > 0 || !budget.take(nowNanos)) {
            return null;
        }
        state.reportsToStack = REPORTS_PER_STACK;
        return ThreadStack.of(thread, "");
    }
}
