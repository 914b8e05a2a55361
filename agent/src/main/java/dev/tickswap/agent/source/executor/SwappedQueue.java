package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.engine.Engine;
import dev.tickswap.agent.engine.EngineKind;
import dev.tickswap.agent.engine.TimerAccess;
import dev.tickswap.agent.internals.Futures;
import dev.tickswap.agent.internals.Pools;
import dev.tickswap.agent.probe.CascadeRecorder;
import dev.tickswap.agent.probe.EventSink;
import dev.tickswap.agent.probe.SchedulerProbe;
import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/*
 * What the methods of the JDK's queue do instead of their own bodies, under that queue's own lock.
 *
 * An engine goes by a cached deadline and one position per task. That does not hold for a task with its own compareTo,
 * one that is queued twice, or one from another pool. The first such task retires this queue: everything moves to the
 * JDK's heap, whose behaviour is then right by definition. A caller may have been sent here just before that, so each
 * method checks once it has the lock, and goes back to the JDK's queue.
 */
final class SwappedQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    /** Snapshots up to this size are sorted, since callers often take the JDK's first element for the earliest. */
    private static final int MAX_SORTED = 4_096;

    private static final int MAX_ADDS_PER_CLOCK_READ = 64;
    private static final long GIVE_WAY_NANOS = 10_000;

    private final BlockingQueue<Runnable> jdk;
    private final QueueLock lock;
    private final SchedulerProbe probe;
    private final CascadeRecorder batches;
    private final Waiters waiters;
    private final Engine<Runnable> engine;
    private final long tickNanos;

    private int size;
    private boolean retired;
    /** The latest time read. What was due then is due now, which spares a backlog the clock. */
    private long clockNanos = System.nanoTime();

    private int addsPerClockRead = 1;
    private int addsUntilClockRead;

    SwappedQueue(BlockingQueue<Runnable> jdk, QueueLock lock, SchedulerProbe probe) {
        this.jdk = jdk;
        this.lock = lock;
        this.probe = probe;
        this.batches = new CascadeRecorder(probe);
        this.waiters = new Waiters(lock, probe);
        this.engine = probe.settings().newEngine(Futures.ACCESS, batches, clockNanos);
        this.tickNanos = probe.settings().tickNanos();
    }

    @Override
    public boolean offer(Runnable task) {
        lock.lock();
        try {
            if (!retired && fits(task)) {
                boolean isAdd = Futures.ACCESS.position(task) == PlainTasks.FRESH;
                // Measured from an earlier reading, a delay of 292 years overflows and looks long overdue.
                if (--addsUntilClockRead < 0 || Futures.ACCESS.deadline(task) - clockNanos < Long.MIN_VALUE / 2) {
                    tellTime();
                }
                insert(task);
                probe.countQueued(isAdd, size);
                return true;
            }
        } finally {
            lock.unlock();
        }
        return jdk.offer(task);
    }

    @Override
    public boolean remove(@Nullable Object candidate) {
        lock.lock();
        try {
            if (retired) {
                return jdk.remove(candidate);
            }
            Runnable task = find(candidate);
            if (task == null || !engine.remove(task)) {
                return false;
            }
            size--;
            PlainTasks.left(task, probe);
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean contains(@Nullable Object candidate) {
        lock.lock();
        try {
            if (retired) {
                return jdk.contains(candidate);
            }
            Runnable task = find(candidate);
            return task != null && engine.contains(task);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int size() {
        lock.lock();
        try {
            return retired ? jdk.size() : size;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable peek() {
        lock.lock();
        try {
            for (int batch = 0; !retired && engine.settle(); batch++) {
                giveWay(batch);
            }
            return retired ? jdk.peek() : engine.peek();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable poll() {
        lock.lock();
        try {
            Runnable task = pollDue(false);
            return task == null && retired ? jdk.poll() : task;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = awaitDue(Long.MAX_VALUE);
        return task == null ? jdk.take() : task;
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        long timeoutNanos = Math.max(0, unit.toNanos(timeout));
        long startNanos = System.nanoTime();
        Runnable task = awaitDue(timeoutNanos);
        if (task == null && lock.swapped == null) {
            return jdk.poll(timeoutNanos - (System.nanoTime() - startNanos), TimeUnit.NANOSECONDS);
        }
        return task;
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int limit) {
        if (Objects.requireNonNull(sink) == jdk) {
            throw new IllegalArgumentException();
        }
        lock.lock();
        try {
            int drained = 0;
            for (; drained < limit; drained++) {
                Runnable task = pollDue(false);
                if (task == null) {
                    break;
                }
                handOver(task, sink);
            }
            return retired ? drained + jdk.drainTo(sink, limit - drained) : drained;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void clear() {
        lock.lock();
        try {
            if (retired) {
                jdk.clear();
            }
            for (Runnable task : removeAll(TimerAccess.NOT_QUEUED)) {
                PlainTasks.left(task, probe);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Object[] toArray() {
        return snapshot().toArray();
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return snapshot().toArray(array);
    }

    @Override
    public Iterator<Runnable> iterator() {
        return new SnapshotIterator(snapshot(), jdk);
    }

    @Override
    public void put(Runnable task) {
        offer(task);
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) {
        return offer(task);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    /** The size, for a reader that must not take the lock. */
    int depth() {
        return size;
    }

    int[] timersPerLevel() {
        return engine.timersPerLevel();
    }

    /** Whether the engine can take a task. Retires this queue if it cannot. */
    private boolean fits(Runnable task) {
        if (!Futures.isPlain(task)) {
            // The JDK's queue throws on null and on what is no scheduled future, and stays as it is.
            RunnableScheduledFuture<?> foreign = (RunnableScheduledFuture<?>) Objects.requireNonNull(task);
            retire("it was given a task with its own ordering ("
                    + foreign.getClass().getName() + ")");
        } else if (Pools.queue(Futures.executor(task)) != jdk) {
            retire("it was given another executor's task");
        } else if (engine.contains(task)) {
            retire("it was given a task that it already held");
        }
        return !retired;
    }

    private void retire(String reason) {
        retired = true;
        lock.swapped = null;
        // In order, so that each lands at the end of the heap.
        List<Runnable> tasks = removeAll(PlainTasks.MOVING);
        tasks.sort(null);
        for (Runnable task : tasks) {
            jdk.offer(task);
        }
        waiters.wakeAll();
        probe.fallBack(probe.settings().on(EngineKind.JDK), reason);
    }

    private void insert(Runnable task) {
        long wakeNanos = engine.add(task);
        size++;
        waiters.neededAt(wakeNanos);
    }

    /** Reads the clock for a wheel, less often while adds come faster than its ticks. */
    private void tellTime() {
        long now = System.nanoTime();
        addsPerClockRead = now - clockNanos < tickNanos ? Math.min(addsPerClockRead * 2, MAX_ADDS_PER_CLOCK_READ) : 1;
        addsUntilClockRead = addsPerClockRead - 1;
        clockNanos = now;
        engine.advance(now);
    }

    /** Returns null at the limit, or once this queue has retired. */
    private @Nullable Runnable awaitDue(long limitNanos) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            Runnable task = pollDue(true);
            long startNanos = clockNanos;
            while (task == null && !retired) {
                long leftNanos = limitNanos == Long.MAX_VALUE ? limitNanos : limitNanos - (clockNanos - startNanos);
                if (leftNanos <= 0) {
                    break;
                }
                waiters.await(clockNanos, engine.idleTime(clockNanos), size == 0, leftNanos);
                task = pollDue(true);
            }
            return task;
        } finally {
            waiters.leave(size == 0);
            lock.unlock();
        }
    }

    /** Takes the first task if it is due, after any cascade that is needed. If none is, the clock has just been read. */
    private @Nullable Runnable pollDue(boolean byWorker) {
        Runnable task = engine.pollDue(clockNanos);
        for (int batch = 0; task == null; batch++) {
            clockNanos = System.nanoTime();
            task = engine.pollDue(clockNanos);
            if (task == null) {
                if (!engine.cascade(clockNanos)) {
                    return null;
                }
                giveWay(byWorker ? batch : 0);
            }
        }
        size--;
        PlainTasks.left(task, probe);
        return task;
    }

    /** Lets go of the lock after a batch of a cascade, and writes the batch's event. */
    private void giveWay(int batchesBefore) {
        EventSink.BatchEntry entry = batches.take();
        boolean wanted = lock.hasQueuedThreads();
        lock.unlock();
        try {
            if (entry != null) {
                entry.commit(probe);
            }
            // The lock is not fair: without a pause we would have it back before a waiter had woken.
            if (wanted && batchesBefore > 0) {
                LockSupport.parkNanos(GIVE_WAY_NANOS);
            }
        } finally {
            lock.lockUncounted();
        }
    }

    /** A task stays queued if the sink refuses it. */
    private void handOver(Runnable task, Collection<? super Runnable> sink) {
        boolean taken = false;
        try {
            sink.add(task);
            taken = true;
        } finally {
            if (!taken) {
                jdk.offer(task);
            }
        }
    }

    /** The JDK finds its own tasks by identity, and anything else by that object's {@code equals}. */
    private @Nullable Runnable find(@Nullable Object candidate) {
        if (candidate == null || Futures.isPlain(candidate)) {
            return (Runnable) candidate;
        }
        for (Runnable task : contents()) {
            if (candidate.equals(task)) {
                return task;
            }
        }
        return null;
    }

    private List<Runnable> snapshot() {
        lock.lock();
        try {
            List<Runnable> tasks = retired ? new ArrayList<>(jdk) : contents();
            if (!retired && tasks.size() <= MAX_SORTED) {
                tasks.sort(null);
            }
            return tasks;
        } finally {
            lock.unlock();
        }
    }

    private List<Runnable> contents() {
        List<Runnable> tasks = new ArrayList<>(size);
        engine.forEach(tasks::add);
        return tasks;
    }

    private List<Runnable> removeAll(int position) {
        List<Runnable> tasks = contents();
        engine.clear();
        size = 0;
        for (Runnable task : tasks) {
            Futures.ACCESS.setPosition(task, position);
        }
        return tasks;
    }
}
