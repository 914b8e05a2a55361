package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.core.store.TimerStore;
import java.util.AbstractQueue;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.PriorityQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/*
 * What the methods of the JDK's queue do in place of their own bodies, once that queue has checked their arguments.
 *
 * The pool may have gone back to the JDK's heap since a caller was sent here, so each method looks at the store once it has
 * the lock, and without one calls the JDK's queue again.
 *
 * Each change is all or nothing, as the store's are, and counting comes after it and throws nothing. The methods on a
 * worker's path try a second time after an error, since a periodic task that is not queued again is lost. A handler
 * releases the lock by a plain write, which needs no stack.
 */
final class SwappedQueue extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    /** Snapshots up to this size are sorted, since callers often take the JDK's first element for the earliest. */
    private static final int MAX_SORTED = 4_096;

    private static final int MAX_ADDS_PER_CLOCK_READ = 64;

    private static final int QUEUED = 0;
    private static final int NEEDS_WORKER = 1;
    private static final int FOR_JDK = 2;

    /** The latest time read. What was due then is due now, which spares a backlog the clock. */
    long clockNanos = System.nanoTime();

    private final Pool pool;
    private final BlockingQueue<Runnable> jdk;
    private final SchedulerProbe probe;
    private final QueueLock lock;
    private final Sleepers sleepers;
    private final WorkerLoop workers;

    private int addsPerClockRead = 1;
    private int addsUntilClockRead;
    /** The earliest need that no worker has been told of, while {@link #hasNeed}. */
    private long needNanos;

    private boolean hasNeed;

    SwappedQueue(Pool pool) {
        this.pool = pool;
        this.jdk = pool.jdkQueue;
        this.probe = pool.probe;
        this.lock = pool.lock;
        this.sleepers = pool.sleepers;
        this.workers = new WorkerLoop(pool, this);
    }

    @Override
    public boolean offer(Runnable task) {
        int outcome;
        try {
            outcome = pool.intake.add(task) ? QUEUED : add(task, true);
        } catch (VirtualMachineError e) {
            outcome = add(task, false);
        }
        if (outcome == NEEDS_WORKER) {
            try {
                rouseWorker();
            } catch (VirtualMachineError e) {
                rouseEveryWorker();
            }
        } else if (outcome == FOR_JDK) {
            pool.fallBack(Ordering.PLAIN);
            return jdk.offer(task);
        }
        return true;
    }

    @Override
    public boolean remove(@Nullable Object candidate) {
        int outcome;
        try {
            outcome = takeOut(candidate);
        } catch (VirtualMachineError e) {
            outcome = takeOut(candidate);
        }
        return outcome < 0 ? jdk.remove(candidate) : outcome > 0;
    }

    @Override
    public boolean contains(@Nullable Object candidate) {
        long before = lock.acquire(probe);
        try {
            TimerStore<Runnable> timers = pool.timers();
            if (timers != null) {
                return candidate != null
                        && (Futures.isPlain(candidate)
                                ? timers.contains((Runnable) candidate)
                                : findEqual(timers, candidate) != null);
            }
        } finally {
            lock.owner = before;
        }
        return jdk.contains(candidate);
    }

    @Override
    public int size() {
        int size;
        try {
            size = storeSize();
        } catch (VirtualMachineError e) {
            size = storeSize();
        }
        return size < 0 ? jdk.size() : size;
    }

    @Override
    public @Nullable Runnable peek() {
        for (; ; betweenBatches()) {
            long before = lock.acquire(probe);
            try {
                TimerStore<Runnable> timers = pool.timers();
                if (timers == null) {
                    break;
                }
                Runnable first = timers.peek();
                if (first != null || !timers.settle()) {
                    return first;
                }
            } finally {
                lock.owner = before;
            }
        }
        return jdk.peek();
    }

    @Override
    public @Nullable Runnable poll() {
        for (; ; betweenBatches()) {
            long before = lock.acquire(probe);
            try {
                TimerStore<Runnable> timers = pool.timers();
                if (timers == null) {
                    break;
                }
                Runnable task = pollDue(timers);
                if (task != null || !pool.work(timers, clockNanos)) {
                    return task;
                }
            } finally {
                lock.owner = before;
            }
        }
        return jdk.poll();
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = workers.awaitDue(WorkerLoop.NO_LIMIT);
        return task == null ? jdk.take() : task;
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        long timeoutNanos = Math.max(0, unit.toNanos(timeout));
        long startNanos = System.nanoTime();
        Runnable task = workers.awaitDue(timeoutNanos);
        long leftNanos = task == null ? timeoutNanos - (System.nanoTime() - startNanos) : 0;
        return task == null && (leftNanos > 0 || pool.store == null) ? jdk.poll(leftNanos, TimeUnit.NANOSECONDS) : task;
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int limit) {
        int drained = 0;
        for (; ; betweenBatches()) {
            long before = lock.acquire(probe);
            try {
                TimerStore<Runnable> timers = pool.timers();
                while (timers != null && timers == pool.store && drained < limit && drainOne(timers, sink)) {
                    drained++;
                }
                if (timers == null || timers != pool.store) {
                    break;
                } else if (drained == limit || !pool.work(timers, clockNanos)) {
                    return drained;
                }
            } finally {
                lock.owner = before;
            }
        }
        return drained + jdk.drainTo(sink, limit - drained);
    }

    @Override
    public void clear() {
        long before = lock.acquire(probe);
        try {
            TimerStore<Runnable> timers = pool.timers();
            if (timers != null) {
                Object[] tasks = timers.toArray();
                timers.removeIf(new Picks(null));
                for (Object task : tasks) {
                    pool.left((Runnable) task);
                }
                return;
            }
        } finally {
            lock.owner = before;
        }
        jdk.clear();
    }

    @Override
    public Object[] toArray() {
        return snapshot(MAX_SORTED);
    }

    @Override
    public <T> T[] toArray(T[] array) {
        return Arrays.asList(toArray()).toArray(array);
    }

    @Override
    public Iterator<Runnable> iterator() {
        return new SnapshotIterator(toArray(), jdk);
    }

    /** For the executor's own {@code purge}, to which order is nothing. */
    Iterator<Runnable> unsortedIterator() {
        return new SnapshotIterator(snapshot(0), jdk);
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

    /** Takes the first task if it is due. If none is, the clock has just been read. Needs the lock. */
    @Nullable
    Runnable pollDue(TimerStore<Runnable> timers) {
        Runnable task = timers.pollDue(clockNanos);
        if (task == null) {
            clockNanos = System.nanoTime();
            task = timers.pollDue(clockNanos);
        }
        try {
            if (task != null) {
                pool.left(task);
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
        return task;
    }

    /** Needs the lock. */
    void beforeAdd(TimerStore<Runnable> timers, Runnable task) {
        // Measured from an earlier reading, a delay of 292 years overflows and looks long overdue.
        if (--addsUntilClockRead < 0 || TaskAccess.INSTANCE.deadline(task) - clockNanos < Long.MIN_VALUE / 2) {
            refreshClock(timers);
        }
    }

    /** Notes when the engine wants a worker, for the next {@link #rouseWorkerIfNeeded}. Needs the lock. */
    void workerNeededAt(long nanos) {
        if (!sleepers.planned || nanos - sleepers.plannedNanos < 0) {
            needNanos = hasNeed && needNanos - nanos < 0 ? needNanos : nanos;
            hasNeed = true;
        }
    }

    /** No lock is held. */
    void rouseWorkerIfNeeded() {
        try {
            if (hasNeed) {
                rouseWorker();
            }
        } catch (VirtualMachineError e) {
            rouseEveryWorker();
        }
    }

    /** After a wake-up that may have been planned and not sent. */
    private void rouseEveryWorker() {
        sleepers.planned = false;
        sleepers.rousedFollower = null;
        pool.wakeWorkers();
    }

    /** Returns -1 if the queue is the JDK's. */
    private int storeSize() {
        long before = lock.acquire(probe);
        try {
            TimerStore<Runnable> timers = pool.timers();
            return timers == null ? -1 : timers.size;
        } finally {
            lock.owner = before;
        }
    }

    private int add(Runnable task, boolean firstTry) {
        long before = lock.acquire(probe);
        try {
            // A new task cannot be in the queue yet, so its add need not look.
            boolean isNew = PlainTasks.isNew(task);
            TimerStore<Runnable> timers = isNew ? pool.store : pool.timers();
            if (timers == null || (!isNew && !pool.admits(timers, task))) {
                return FOR_JDK;
            }
            beforeAdd(timers, task);
            long neededAt = timers.add(task);
            // As workerNeededAt, which is a call and so could fail.
            if (!sleepers.planned || neededAt - sleepers.plannedNanos < 0) {
                needNanos = hasNeed && needNanos - neededAt < 0 ? needNanos : neededAt;
                hasNeed = true;
            }
            try {
                pool.queued(task, isNew, timers.size);
                // A worker is about to come for this one, and would only close the intake again.
                if (lock.callerWaited && neededAt - lock.lastContendedNanos <= Intake.SOON_NANOS) {
                    lock.callerWaited = false;
                }
                pool.intake.adapt(timers);
            } catch (Throwable e) {
                LostReports.count++;
            }
            // A try that failed may have left a position that hides the task's add.
            LostReports.count += firstTry ? 0 : 1;
            return hasNeed ? NEEDS_WORKER : QUEUED;
        } finally {
            try {
                lock.release(before);
            } catch (Throwable e) {
                lock.owner = before;
            }
        }
    }

    /** Apart from the add, so that nothing which can fail lies between queueing a task and saying so. */
    private void rouseWorker() {
        Thread sleeper = null;
        long before = lock.acquire(null);
        try {
            if (hasNeed) {
                boolean rounds = pool.wakePolicy.tick() != 0;
                sleeper =
                        sleepers.neededAt(rounds ? pool.wakePolicy.wakeTime(needNanos, System.nanoTime()) : needNanos);
                hasNeed = false;
            }
        } finally {
            lock.owner = before;
        }
        LockSupport.unpark(sleeper);
    }

    /** Reads the clock for a wheel, less often while adds come faster than its ticks. */
    private void refreshClock(TimerStore<Runnable> timers) {
        long now = System.nanoTime();
        boolean busy = now - clockNanos < pool.settings().tickNanos();
        addsPerClockRead = busy ? Math.min(addsPerClockRead * 2, MAX_ADDS_PER_CLOCK_READ) : 1;
        addsUntilClockRead = addsPerClockRead - 1;
        clockNanos = now;
        if (timers.advance(now)) {
            needNanos = now;
            hasNeed = true;
        }
    }

    /** Returns 1 if it removed a task, 0 if there was none, and -1 if the queue is the JDK's. */
    private int takeOut(@Nullable Object candidate) {
        long before = lock.acquire(probe);
        try {
            TimerStore<Runnable> timers = pool.timers();
            if (timers == null) {
                return -1;
            }
            Runnable task;
            if (candidate != null && candidate.getClass() == Futures.TYPE) {
                task = timers.remove((Runnable) candidate) ? (Runnable) candidate : null;
            } else {
                task = candidate == null ? null : takeOutOther(timers, candidate);
            }
            try {
                if (task != null) {
                    pool.left(task);
                }
            } catch (Throwable e) {
                LostReports.count++;
            }
            return task == null ? 0 : 1;
        } finally {
            try {
                lock.release(before);
            } catch (Throwable e) {
                lock.owner = before;
            }
        }
    }

    private static @Nullable Runnable takeOutOther(TimerStore<Runnable> timers, Object candidate) {
        if (candidate instanceof ForeignTask notes) {
            Runnable task = notes.task();
            return task != null && timers.remove(task) ? task : null;
        }
        Runnable task = findEqual(timers, candidate);
        return task != null && (timers.remove(task) || timers.removeIf(new Picks(task)) > 0) ? task : null;
    }

    /** The JDK finds its own tasks by identity, and anything else by that object's {@code equals}. */
    private static @Nullable Runnable findEqual(TimerStore<Runnable> timers, Object candidate) {
        if (ForeignTask.of(candidate) != null && timers.contains((Runnable) candidate)) {
            return (Runnable) candidate;
        }
        for (Object task : timers.toArray()) {
            if (candidate.equals(task)) {
                return (Runnable) task;
            }
        }
        return null;
    }

    /** A task stays queued if the sink refuses it. */
    private boolean drainOne(TimerStore<Runnable> timers, Collection<? super Runnable> sink) {
        Runnable task = timers.peekDue(clockNanos);
        if (task == null) {
            clockNanos = System.nanoTime();
            task = timers.peekDue(clockNanos);
        }
        if (task == null) {
            return false;
        }
        sink.add(task);
        try {
            if (timers == pool.store && timers.peek() == task) {
                timers.removeFirst(task);
                pool.left(task);
                return true;
            }
        } catch (VirtualMachineError e) {
            LostReports.count++;
        }
        jdk.remove(task);
        return true;
    }

    private Object[] snapshot(int maxSorted) {
        long before = lock.acquire(probe);
        try {
            TimerStore<Runnable> timers = pool.timers();
            if (timers != null) {
                Object[] tasks = timers.toArray();
                if (tasks.length <= maxSorted) {
                    sort(tasks);
                }
                return tasks;
            }
        } finally {
            lock.owner = before;
        }
        return jdk.toArray();
    }

    /** Not {@code Arrays.sort}, whose first use reads a property that the application may be yet to set. */
    private static void sort(Object[] tasks) {
        PriorityQueue<Object> heap = new PriorityQueue<>(tasks.length + 1, TaskAccess.INSTANCE);
        Collections.addAll(heap, tasks);
        for (int index = 0; index < tasks.length; index++) {
            tasks[index] = heap.remove();
        }
    }

    private void betweenBatches() {
        pool.writeEvents();
        lock.letWaiterIn();
    }

    /** Picks one task by identity, or with null every task. */
    private record Picks(@Nullable Runnable only) implements Predicate<Runnable> {
        @Override
        public boolean test(Runnable task) {
            return only == null || task == only;
        }
    }
}
