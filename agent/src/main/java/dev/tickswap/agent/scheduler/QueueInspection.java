package dev.tickswap.agent.scheduler;

import dev.tickswap.agent.internals.HeapRoom;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.core.engine.Engine;
import dev.tickswap.core.protocol.TaskList;
import dev.tickswap.core.store.TimerStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Looks into a live scheduler for a recording's findings and for a list of its tasks, holding its lock briefly. */
final class QueueInspection {
    /** A worker that is stuck cascades nothing, so this many batches are done for it in search of the first timer. */
    private static final int MAX_BATCHES = 4_096;

    private QueueInspection() {}

    @SuppressWarnings("unchecked")
    static <T> void forEachPending(Scheduler<T> scheduler, int limit, SchedulerGauge.PendingVisitor visitor) {
        long now = scheduler.now();
        for (Object cell : limit == SchedulerGauge.ALL ? allCells(scheduler) : sample(scheduler, limit)) {
            T timer = (T) Engine.timerIn(cell);
            if (timer != null) {
                scheduler.visit(timer, scheduler.dueInNanos(timer, now), visitor);
            }
        }
    }

    /**
     * One hold of the lock, which only copies arrays. Reading a batch for each hold would miss the tasks that move in between.
     */
    private static <T> @Nullable Object[] allCells(Scheduler<T> scheduler) {
        int[] needed = {0};
        while (true) {
            HeapRoom.require(
                    "listing the tasks of \"" + scheduler.probe.name() + "\"", (long) Integer.BYTES * needed[0]);
            @Nullable Object[] copy = new Object[needed[0]];
            scheduler.withLock(() -> {
                TimerStore<T> timers = scheduler.store;
                List<Engine<T>> engines = timers == null ? List.of(scheduler.jdkHeap()) : timers.engines();
                needed[0] = 0;
                for (Engine<T> engine : engines) {
                    needed[0] += engine.cells();
                }
                for (int index = 0, end = 0; needed[0] <= copy.length && index < engines.size(); index++) {
                    end = engines.get(index).copyCells(copy, end);
                }
            });
            if (needed[0] <= copy.length) {
                return copy;
            }
        }
    }

    private static <T> Object[] sample(Scheduler<T> scheduler, int limit) {
        List<Object> sample = new ArrayList<>();
        scheduler.withLock(() -> {
            TimerStore<T> timers = scheduler.store;
            if (timers != null && timers.size <= limit) {
                Collections.addAll(sample, timers.toArray());
            } else {
                sampleCells(timers == null ? scheduler.jdkHeap() : timers.engine(), limit, sample);
            }
        });
        return sample.toArray();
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
        return Math.max(0, overdue[0]);
    }

    /** Returns -1 after a batch of a cascade. */
    private static <T> long overdue(Scheduler<T> scheduler) {
        TimerStore<T> timers = scheduler.store;
        long now = scheduler.now();
        T first = timers == null ? scheduler.jdkHeap().peek() : timers.peek();
        if (first != null) {
            long dueInNanos = scheduler.dueInNanos(first, now);
            return dueInNanos == TaskList.UNKNOWN ? 0 : Math.max(0, -dueInNanos);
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
