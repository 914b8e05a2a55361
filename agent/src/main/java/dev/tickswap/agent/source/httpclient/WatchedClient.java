package dev.tickswap.agent.source.httpclient;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.event.State;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts one client's timeouts, which its selector thread fires between rounds of I/O.
 *
 * <p>The gauge reads the queue without the client's monitor, which every request needs. A tree that changes under a
 * reader can only end the reading early.
 */
final class WatchedClient implements SchedulerGauge {
    private final WeakReference<Set<?>> queue;
    private final SchedulerProbe probe;
    /** Only the selector thread uses it. */
    private @Nullable WorkerProbe selector;

    WatchedClient(Set<?> queue, SchedulerProbe probe) {
        this.queue = new WeakReference<>(queue);
        this.probe = probe;
    }

    void recordAdd(Object timeout) {
        long id = Timeouts.id(timeout);
        if (probe.records(id, false)) {
            probe.recordAdd(id, timeout, Timeouts.delayNanos(timeout), 0);
        }
    }

    /** Needs the client's monitor. */
    void countAdd(int depth) {
        probe.countQueued(true, depth);
    }

    void cancel(Object timeout) {
        probe.countCancel();
        long id = Timeouts.id(timeout);
        if (probe.records(id, false)) {
            probe.recordCancel(id, timeout, false, false);
        }
    }

    void start(Object timeout) {
        // The client fires the rest of a batch before it lets a throwable out.
        fail(null);
        WorkerProbe worker = selector;
        if (worker == null) {
            worker = WorkerProbe.join(probe, Thread.currentThread());
            selector = worker;
        }
        if (worker.begin(timeout, Timeouts.id(timeout), 0)) {
            long skew = Timeouts.overdueNanos(timeout, Timeouts.now());
            worker.time(System.nanoTime(), skew, 0, 0);
        }
    }

    void end() {
        if (selector != null) {
            selector.end();
        }
    }

    /** Ends the run in progress, if any, as failed. */
    void fail(@Nullable Throwable thrown) {
        WorkerProbe worker = selector;
        if (worker != null && worker.isRunning()) {
            worker.fail(thrown, false);
            worker.end();
        }
    }

    void terminate() {
        probe.end(State.TERMINATED);
    }

    @Override
    public State state() {
        return queue.refersTo(null) ? State.COLLECTED : State.RUNNING;
    }

    @Override
    public int depth() {
        Set<?> timeouts = queue.get();
        return timeouts == null ? 0 : timeouts.size();
    }

    @Override
    public boolean removeOnCancel() {
        return true;
    }

    @Override
    public void forEachPending(int limit, PendingVisitor visitor) {
        Set<?> timeouts = queue.get();
        if (timeouts == null || limit <= 0) {
            return;
        }
        int size = timeouts.size();
        int stride = (size - 1) / limit + 1;
        Instant now = Timeouts.now();
        Iterator<?> each = timeouts.iterator();
        for (int index = 0; index < size; index++) {
            Object timeout = next(each);
            if (timeout == null) {
                return;
            }
            if (stride <= 1 || index % stride == 0) {
                visitor.visit(Timeouts.id(timeout), timeout, 0, -Timeouts.overdueNanos(timeout, now), false);
            }
        }
    }

    @Override
    public long overdueNanos() {
        Set<?> timeouts = queue.get();
        Object first = timeouts == null ? null : next(timeouts.iterator());
        return first == null ? 0 : Math.max(0, Timeouts.overdueNanos(first, Timeouts.now()));
    }

    /** Null at the end, and once the queue has changed. */
    private static @Nullable Object next(Iterator<?> each) {
        try {
            return each.hasNext() ? each.next() : null;
        } catch (ConcurrentModificationException | NoSuchElementException e) {
            return null;
        }
    }
}
