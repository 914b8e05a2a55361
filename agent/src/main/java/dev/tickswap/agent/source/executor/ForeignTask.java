package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.Futures;
import dev.tickswap.agent.internals.Pools;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.TaskName;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.WeakIdentityMap;
import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/*
 * Our notes on a task that is not the executor's own: a decorator, or one added straight to the queue. Such a task is
 * always in the JDK's heap, and may never call the task that it wraps, so its runs are timed from outside.
 *
 * Its cancel is seen at once if it reaches a FutureTask, its own or the wrapped one. Otherwise it is seen when the task
 * leaves the queue.
 */
final class ForeignTask {
    private static final WeakIdentityMap<ForeignTask> NOTES = new WeakIdentityMap<>();
    /** Far above the executor's own sequence numbers. */
    private static final AtomicLong LAST_DIRECT_ID = new AtomicLong(1L << 48);

    /** Whether any task needs its place in the heap followed, which costs a lookup for each step of a sift. */
    private static boolean followsPlaces;

    final Pool pool;
    final long timerId;
    final TaskName name;
    final long periodNanos;

    private final WeakReference<RunnableScheduledFuture<?>> task;
    private final boolean periodic;
    /** Needs the queue's lock. */
    private int place = -1;

    private boolean added;
    private boolean queued;
    private boolean over;
    private boolean cancelled;
    private boolean held;

    private ForeignTask(RunnableScheduledFuture<?> task, Pool pool, long timerId, Object work, long periodNanos) {
        this.task = new WeakReference<>(task);
        this.pool = pool;
        this.timerId = timerId;
        this.name = TaskNames.of(work);
        this.periodNanos = periodNanos;
        this.periodic = periodNanos != 0 || task.isPeriodic();
    }

    static @Nullable ForeignTask of(Object task) {
        return NOTES.isEmpty() ? null : NOTES.get(task);
    }

    static void decorated(RunnableScheduledFuture<?> decorator, Runnable inner, Object work, Pool pool) {
        // The JDK sets this for periodic tasks only. It leads from the inner task's cancel to the decorator.
        Futures.setOuter(inner, decorator);
        NOTES.putIfAbsent(
                decorator,
                new ForeignTask(decorator, pool, Futures.ACCESS.sequence(inner), work, Futures.period(inner)));
    }

    /** Notes a task that came by no {@code schedule} call that we saw. */
    static ForeignTask direct(RunnableScheduledFuture<?> task, Pool pool) {
        return NOTES.putIfAbsent(task, new ForeignTask(task, pool, LAST_DIRECT_ID.incrementAndGet(), task, 0));
    }

    /** Notes a task that was queued before its pool was watched. */
    static void found(RunnableScheduledFuture<?> task, Pool pool) {
        ForeignTask notes = direct(task, pool);
        synchronized (notes) {
            notes.cancelled = task.isCancelled();
        }
        notes.queued();
    }

    /** The JDK's heap has put a task at an index, or at -1 to take it out. */
    static void placed(RunnableScheduledFuture<?> task, int index) {
        ForeignTask notes = index < 0 || followsPlaces ? of(task) : null;
        if (notes != null) {
            notes.place = index;
            if (index < 0) {
                notes.left(task);
            }
        }
    }

    /** The task's index in the JDK's heap, or -1. Needs the queue's lock. */
    int indexIn(BlockingQueue<?> queue) {
        @Nullable Object[] heap = Pools.heap(queue);
        Object expected = task.get();
        return expected != null && place >= 0 && place < heap.length && heap[place] == expected ? place : -1;
    }

    /** Returns whether this is the task's add, not a re-arming. */
    synchronized boolean queued() {
        if (pool.removesCancelled) {
            followPlaces();
        }
        boolean isAdd = !added;
        added = true;
        queued = true;
        over = false;
        updateHeld();
        return isAdd;
    }

    synchronized void rejected() {
        over = true;
    }

    synchronized boolean wasAdded() {
        return added;
    }

    /** Returns false if the task has been counted as cancelled, so that what follows is no fire. */
    synchronized boolean claimRun() {
        over = !periodic;
        return !cancelled;
    }

    /** Counts the task's cancel once, and removes it under {@code cancel=remove}. Needs no lock to be held. */
    @SuppressWarnings("CollectionIncompatibleType")
    void cancelled() {
        count();
        ScheduledThreadPoolExecutor executor = pool.executor();
        // Given these notes, the JDK's queue asks us for the index instead of searching.
        if (pool.removesCancelled
                && executor != null
                && Pools.queue(executor).remove(this)
                && Pools.isShutdown(executor)) {
            Pools.tryTerminate(executor);
        }
    }

    private static void followPlaces() {
        followsPlaces = true;
    }

    private void left(RunnableScheduledFuture<?> leaving) {
        synchronized (this) {
            queued = false;
            updateHeld();
        }
        if (leaving.isCancelled()) {
            count();
        }
    }

    private void count() {
        boolean retained;
        synchronized (this) {
            if (cancelled || over || (pool.stopped && !queued)) {
                return;
            }
            cancelled = true;
            retained = queued && !pool.removesCancelled;
            updateHeld();
        }
        pool.probe.countCancel();
        if (pool.probe.records(timerId)) {
            EventSinks.current().cancelled(pool.probe, timerId, name, retained);
        }
    }

    private void updateHeld() {
        if (held != (queued && cancelled)) {
            held = !held;
            pool.probe.countHeld(held ? 1 : -1);
        }
    }
}
