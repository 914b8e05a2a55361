package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Fields;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The threads that are running one scheduler's tasks or waiting for one. Joining, leaving and finding take constant time,
 * as virtual threads can make a worker of every task. Readers take no lock.
 */
public final class Workers implements Iterable<WorkerProbe> {
    /** Tables that have held no more than this are not worth shrinking. */
    private static final int SMALL = 64;

    /** A thread's own worker is under its id. Any other has a negative key. */
    private volatile Map<Long, WorkerProbe> byKey = new ConcurrentHashMap<>(1);

    private long lastOtherKey;
    private int peak;
    private long runsOfFormer;

    /** The worker that a thread joined as, or null. */
    public @Nullable WorkerProbe of(Thread thread) {
        return byKey.get(Fields.threadId(thread));
    }

    public int size() {
        return byKey.size();
    }

    @Override
    public Iterator<WorkerProbe> iterator() {
        return byKey.values().iterator();
    }

    /** Adds a worker, which {@link #of} finds if it is given a thread that has no other. */
    synchronized void add(WorkerProbe worker, @Nullable Thread thread) {
        worker.key = thread == null || of(thread) != null ? --lastOtherKey : Fields.threadId(thread);
        byKey.put(worker.key, worker);
        peak = Math.max(peak, byKey.size());
    }

    synchronized void remove(WorkerProbe worker) {
        long runs = worker.runs();
        if (byKey.remove(worker.key, worker)) {
            runsOfFormer += runs;
        }
        if (peak > SMALL && byKey.size() < peak / 8) {
            byKey = new ConcurrentHashMap<>(byKey);
            peak = byKey.size();
        }
    }

    /** The runs of all workers, past and present. */
    synchronized long runs() {
        long runs = runsOfFormer;
        for (WorkerProbe worker : this) {
            runs += worker.runs();
        }
        return runs;
    }
}
