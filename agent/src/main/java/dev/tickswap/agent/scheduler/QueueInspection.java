package dev.tickswap.agent.scheduler;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.store.TimerStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Looks into a live scheduler for a recording's findings, holding its lock for a bounded time. */
final class QueueInspection {
    /** A worker that is stuck cascades nothing, so this many batches are done for it in search of the first timer. */
    private static final int MAX_BATCHES = 4_096;

    private QueueInspection() {}

    @SuppressWarnings("unchecked")
    static <T> void forEachPending(Scheduler<T> scheduler, int limit, SchedulerGauge.PendingVisitor visitor) {
        List<Object> sample = new ArrayList<>();
        List<Long> dueInNanos = new ArrayList<>();
        scheduler.withLock(() -> {
            TimerStore<T> timers = scheduler.store;
            if (timers != null && timers.size <= limit) {
                Collections.addAll(sample, timers.toArray());
            } else {
                sampleCells(timers == null ? scheduler.jdkHeap() : timers.engine(), limit, sample);
            }
            // Under the lock, as the deadline of a task that has left may no longer be known.
            long now = scheduler.now();
            for (Object each : sample) {
                T timer = (T) each;
                dueInNanos.add(
                        scheduler.hasDeadline(timer)
                                ? scheduler.unit.toNanos(scheduler.access.deadline(timer) - now)
                                : 0);
            }
        });
        for (int index = 0; index < sample.size(); index++) {
            scheduler.visit((T) sample.get(index), dueInNanos.get(index), visitor);
        }
    }

    static <T> long overdueNanos(Scheduler<T> scheduler) {
        long[] overdue = {-1};
        for (int batch = 0; overdue[0] < 0 && batch < MAX_BATCHES; batch++) {
            if (batch > 0) {
                scheduler.writeEvents();
                scheduler.yieldLock();
            }
            scheduler.withLock(() -> overdue[0] = overdue(scheduler));
        }
        return scheduler.unit.toNanos(Math.max(0, overdue[0]));
    }

    /** Returns -1 after a batch of a cascade. */
    private static <T> long overdue(Scheduler<T> scheduler) {
        TimerStore<T> timers = scheduler.store;
        long now = scheduler.now();
        T first = timers == null ? scheduler.jdkHeap().peek() : timers.peek();
        if (first != null) {
            return scheduler.hasDeadline(first) ? Math.max(0, now - scheduler.access.deadline(first)) : 0;
        }
        boolean mayBeDue = timers != null
                && timers.size > 0
                && timers.isSettled()
                && timers.engine().earliestPossible() - now <= 0;
        return timers != null && mayBeDue && scheduler.work(timers, now) ? -1 : 0;
    }

    /** Takes one cell at random from each stretch, so that no pattern in the queue is favoured. */
    private static <T> void sampleCells(Engine<T> engine, int limit, List<Object> sample) {
        int stride = (engine.size() - 1) / Math.max(1, limit) + 1;
        for (int start = 0; start < engine.cells() && sample.size() < Math.min(limit, engine.size()); start += stride) {
            int cell = start + ThreadLocalRandom.current().nextInt(stride);
            T timer = cell < engine.cells() ? engine.cell(cell) : null;
            if (timer != null) {
                sample.add(timer);
            }
        }
    }
}
