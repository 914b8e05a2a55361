package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.probe.TaskName;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.core.engine.TimerAccess;
import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/*
 * Our notes on a task that is not the executor's own: a decorator, or one added straight to the queue. It may never call
 * the task that it wraps, so its runs are timed from outside.
 *
 * Its methods are the application's, and may lock or throw, so none is ever called. Its state is read from a FutureTask:
 * itself if it is one, or else the one inside. A cancel that reaches neither is not seen. On an engine its deadline and
 * position are kept here, and the task inside stays out of the queue, so removeOnCancel misses it as it does in the JDK.
 *
 * The notes leave their table once the task is over and nothing uses them. A use that is never ended, as when a hook is
 * cut short, only leaves them to the collector.
 */
final class ForeignTask {
    private static final WeakIdentityMap<ForeignTask> NOTES = new WeakIdentityMap<>();
    /** Far above the executor's own sequence numbers. */
    private static final AtomicLong LAST_DIRECT_ID = new AtomicLong(1L << 48);

    final Pool pool;
    final long timerId;
    final TaskName name;
    final long periodNanos;

    /** That of the task inside when this one was last offered. */
    long deadlineNanos;
    /** Its place in an engine. In the JDK's heap it is followed only under {@code cancel=remove}. Needs the lock. */
    int position = TimerAccess.NOT_QUEUED;
    /** When it was due by its own account, as it last left the queue. */
    long dueNanos;

    private final WeakReference<Runnable> task;
    /** Weak, as it refers to the task that these notes must not keep alive. */
    private final WeakReference<Runnable> inner;

    private boolean added;
    private boolean queued;
    private boolean over;
    private boolean cancelled;
    private boolean held;
    /** One for the {@code schedule} call, each place in a queue, and each run. */
    private int uses;

    private boolean forgotten;

    private ForeignTask(Runnable task, @Nullable Runnable inner, @Nullable Object work, Pool pool) {
        this.task = new WeakReference<>(task);
        this.inner = new WeakReference<>(inner);
        this.pool = pool;
        this.timerId = inner == null ? LAST_DIRECT_ID.incrementAndGet() : Futures.sequence(inner);
        this.name = TaskNames.of(work);
        this.periodNanos = inner == null ? 0 : Futures.period(inner);
    }

    static @Nullable ForeignTask of(Object task) {
        return NOTES.isEmpty() ? null : NOTES.get(task);
    }

    static ForeignTask decorated(
            RunnableScheduledFuture<?> decorator, Runnable inner, @Nullable Object work, Pool pool) {
        ForeignTask notes = NOTES.putIfAbsent(decorator, new ForeignTask(decorator, inner, work, pool));
        // The JDK sets this for periodic tasks only. It leads from the inner task's cancel to the decorator.
        Futures.setOuter(inner, decorator);
        return notes;
    }

    /** Notes a task that came by no {@code schedule} call that we saw. */
    static ForeignTask direct(Runnable task, Pool pool) {
        return NOTES.putIfAbsent(task, new ForeignTask(task, null, task, pool));
    }

    /** Notes a task that was scheduled before its pool was watched. */
    static ForeignTask found(RunnableScheduledFuture<?> task, Pool pool) {
        ForeignTask notes = of(task);
        if (notes != null) {
            return notes;
        }
        Runnable inner = Wrappers.of(task).findInner(task);
        boolean wraps = inner != null
                && Futures.executor(inner) == pool.executor()
                && Futures.outer(inner) == (Futures.period(inner) == 0 ? inner : task);
        notes = wraps && inner != null ? decorated(task, inner, Futures.work(inner), pool) : direct(task, pool);
        synchronized (notes) {
            notes.cancelled = notes.isCancelled();
            notes.added = true;
        }
        return notes;
    }

    /** Says how far a task that is being offered can be trusted, and if it has a task inside, notes that one's deadline. */
    static Ordering offering(Runnable task, Pool pool) {
        ForeignTask notes = of(task);
        if (notes != null) {
            notes.use();
        }
        Runnable inside = notes == null || notes.pool != pool ? null : notes.inner.get();
        if (notes == null || inside == null) {
            return Wrappers.of(task).withoutInner;
        }
        notes.deadlineNanos = Futures.deadline(inside);
        return Wrappers.of(task).withInner;
    }

    /** Keeps the notes in their table until {@link #endUse}. */
    synchronized void use() {
        uses++;
        Runnable noted = task.get();
        if (forgotten && noted != null) {
            NOTES.putIfAbsent(noted, this);
            forgotten = false;
        }
    }

    synchronized void endUse() {
        uses--;
        forgetIfOver();
    }

    /** Null once the task has been collected. */
    @Nullable
    Runnable task() {
        return task.get();
    }

    boolean hasDeadline() {
        return !inner.refersTo(null);
    }

    boolean isCancelled() {
        FutureTask<?> future = future();
        return future != null && Futures.isCancelled(future);
    }

    /** The task's index in the JDK's heap, or -1. Needs the queue's lock. */
    int indexIn(BlockingQueue<?> queue) {
        @Nullable Object[] heap = Pools.heap(queue);
        Object expected = task.get();
        return expected != null && position >= 0 && position < heap.length && heap[position] == expected
                ? position
                : -1;
    }

    /** Returns whether this is the task's add, not a re-arming. */
    synchronized boolean queued() {
        boolean isAdd = !added;
        added = true;
        queued = true;
        over = false;
        updateHeld();
        return isAdd;
    }

    synchronized void left(long wasDueNanos) {
        dueNanos = wasDueNanos;
        position = TimerAccess.NOT_QUEUED;
        queued = false;
        over |= pool.stopperId == Fields.threadId();
        updateHeld();
        endUse();
    }

    synchronized void rejected() {
        over = true;
    }

    synchronized boolean wasAdded() {
        return added;
    }

    /** Returns false if the task is cancelled or done, so that what follows is no fire. A run is a use. */
    synchronized boolean claimRun() {
        FutureTask<?> future = future();
        if (future != null && Futures.isDone(future)) {
            return false;
        }
        over = periodNanos == 0;
        uses += cancelled ? 0 : 1;
        return !cancelled;
    }

    /** If the task is cancelled, counts that once, and removes it under {@code cancel=remove}. No lock may be held. */
    @SuppressWarnings("CollectionIncompatibleType")
    void noticeCancel() {
        if (!isCancelled()) {
            return;
        }
        try {
            count();
        } finally {
            // Given these notes, the queue goes by their position instead of searching.
            if (pool.removesCancelled && pool.jdkQueue.remove(this)) {
                Pools.tryTerminate(pool.executor());
            }
        }
    }

    private @Nullable FutureTask<?> future() {
        return task.get() instanceof FutureTask<?> own ? own : (FutureTask<?>) inner.get();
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
            forgetIfOver();
        }
        pool.probe.countCancel();
        if (pool.probe.records(timerId, periodNanos != 0)) {
            pool.probe.recordCancel(timerId, name, periodNanos != 0, retained);
        }
    }

    private void forgetIfOver() {
        Runnable noted = task.get();
        if (uses == 0 && !queued && (over || cancelled) && noted != null) {
            forgotten = true;
            NOTES.remove(noted);
        }
    }

    private void updateHeld() {
        if (held != (queued && cancelled)) {
            held = !held;
            pool.probe.countHeld(held ? 1 : -1);
        }
    }
}
