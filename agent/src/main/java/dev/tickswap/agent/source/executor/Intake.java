package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Stripes;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.core.store.TimerStore;
import org.jspecify.annotations.Nullable;

/*
 * Lets the callers of a contended pool hand over an add or a cancel and go on, without the lock and with no thread of ours.
 *
 * A caller that had to wait for the lock opens the intake. Callers then push their calls on stacks that their thread ids
 * pick, and one whose stack is long applies it under the lock. So the lock and the engine pass between cores once for each
 * batch. One shared stack lost: its head passes between them at every call, as the lock did.
 *
 * Invariant: while the intake is open, nobody has looked at the queue. Whoever takes the lock for anything else first closes
 * every stack and applies it, so each view has all the calls that have returned, and a push that comes too late fails. It
 * follows that the workers' plan still stands, and a task that is due no earlier than their next look needs no wake-up.
 *
 * Calls are applied in no particular order, as deadlines and sequence numbers order the tasks. A cancel that overtakes its
 * add withdraws it. An add that was accepted must not be lost, so room for a full intake is reserved before it opens, and a
 * call stays in "unapplied" until it has had its effect.
 *
 * It closes when one thread is left, when there is a crowd, or when IntakeTrials finds the line quicker. Where it is closed too soon to pay, as when most tasks are due at once, it stays closed
 * for twice as many waits each time.
 */
final class Intake {
    /** A task that is due within this time does not open the intake. */
    static final long SOON_NANOS = 100_000;

    /** A caller applies its stack from this length on if the lock is free, and at the limit it waits for the lock. */
    private static final int BATCH = 64;

    private static final int LIMIT = 128;
    private static final int RETRY_EVERY = 8;
    private static final int MAX_LONE_BATCHES = 8;
    private static final int MAX_PAUSE_WAITS = 1_024;

    @SuppressWarnings("NullAway") // It is only compared.
    private static final Call CLOSED = new Call(null, false, null);

    private final Pool pool;
    private final QueueLock lock;
    private final IntakeTrials trials = new IntakeTrials(System.nanoTime());

    /** Null while it is closed. The fields below it need the lock. */
    private volatile @Nullable Opening opening;

    private @Nullable Call unapplied;
    private int applied;
    private long lastStack;
    private int loneBatches;
    private int pauseWaits;
    private int waitsUntilOpen;

    /** The stacks are new each time, so a caller that was held up cannot push under a plan that it has not seen. */
    static final class Opening {
        final Object[] stacks = Stripes.newReferences();
        final long notBeforeNanos;

        Opening(long notBeforeNanos) {
            this.notBeforeNanos = notBeforeNanos;
        }
    }

    private static final class Call {
        final Runnable task;
        final boolean isAdd;
        final @Nullable Call next;
        /** Of this call and those below it. */
        final short length;

        final short depthChange;

        Call(Runnable task, boolean isAdd, @Nullable Call next) {
            this.task = task;
            this.isAdd = isAdd;
            this.next = next;
            this.length = (short) (next == null ? 1 : next.length + 1);
            this.depthChange = (short) ((next == null ? 0 : next.depthChange) + (isAdd ? 1 : -1));
        }
    }

    Intake(Pool pool) {
        this.pool = pool;
        this.lock = pool.lock;
    }

    boolean isOpen() {
        return opening != null;
    }

    /** Hands over a task that {@code schedule} has just made. If it returns false or throws, it has not. */
    boolean add(Runnable task) {
        Opening open = opening;
        if (open == null
                || task.getClass() != Futures.TYPE
                || Futures.position(task) != PlainTasks.NEW
                || Futures.deadline(task) - open.notBeforeNanos < 0
                || !pool.sleepers.planned) {
            return false;
        }
        Futures.setPosition(task, PlainTasks.HANDED_OVER);
        boolean pushed = false;
        try {
            pushed = push(open, task, true);
            if (pushed) {
                pool.probe.countAdd();
            }
        } catch (Throwable e) {
            LostReports.count++;
        }
        if (!pushed) {
            Futures.setPosition(task, PlainTasks.NEW);
        }
        return pushed;
    }

    /** Removes a cancelled task of the executor's own, now or later. Returns false if the queue is the JDK's. */
    boolean remove(Runnable task) {
        Opening open = opening;
        if (open != null && push(open, task, false)) {
            return true;
        }
        long before = lock.acquire(pool.probe);
        try {
            TimerStore<Runnable> timers = pool.store;
            if (timers != null) {
                takeOut(timers, task);
                adapt(timers);
            }
            lock.release(before);
            return timers != null;
        } catch (Throwable e) {
            lock.owner = before;
            throw e;
        }
    }

    /** What the calls that wait here will add to the store's size. Without the lock it may be a batch off. */
    int depthChange() {
        Opening open = opening;
        int change = 0;
        for (int stripe = 0; open != null && stripe < Stripes.COUNT; stripe++) {
            Call top = (Call) UNSAFE.getReferenceVolatile(open.stacks, Stripes.offset(stripe));
            change += top == null || top == CLOSED ? 0 : top.depthChange;
        }
        return change;
    }

    /** Opens or closes, after a caller has made its change under the lock. */
    void adapt(TimerStore<Runnable> timers) {
        trials.calls++;
        if (lock.callerWaited || opening != null) {
            adaptToContention(timers);
        }
    }

    private void adaptToContention(TimerStore<Runnable> timers) {
        lock.callerWaited = false;
        if (opening != null) {
            if (!timers.isSettled()) {
                close(timers);
            }
        } else if (isWanted() && --waitsUntilOpen < 0) {
            open(timers);
        }
    }

    private boolean isWanted() {
        long nowNanos = pool.swappedQueue.clockNanos;
        return !lock.hasCrowd(nowNanos) && trials.wantsIntake(nowNanos);
    }

    private void open(TimerStore<Runnable> timers) {
        if (opening == null && pool.sleepers.planned && timers.isSettled()) {
            waitsUntilOpen = pauseWaits;
            // One stack can fill again while it is being applied.
            timers.reserveSpare((Stripes.COUNT + 1) * LIMIT);
            applied = 0;
            loneBatches = 0;
            opening = new Opening(pool.sleepers.plannedNanos);
        }
    }

    /** Applies every call and closes. If it throws, it is still open and can be closed again. Needs the lock. */
    void close(TimerStore<Runnable> timers) {
        Opening open = opening;
        if (open == null) {
            return;
        }
        apply(timers);
        for (int stripe = 0; stripe < Stripes.COUNT; stripe++) {
            Call top = (Call) UNSAFE.getAndSetReference(open.stacks, Stripes.offset(stripe), CLOSED);
            unapplied = top == CLOSED ? null : top;
            apply(timers);
        }
        pauseWaits = applied >= BATCH / 2 ? 0 : Math.min(pauseWaits * 2 + 1, MAX_PAUSE_WAITS);
        waitsUntilOpen = pauseWaits;
        opening = null;
        pool.probe.notePeak(timers.size);
    }

    private boolean push(Opening open, Runnable task, boolean isAdd) {
        long stack = Stripes.ownOffset();
        Call top = (Call) UNSAFE.getReferenceVolatile(open.stacks, stack);
        if (top != null && top.length >= BATCH && top.length % RETRY_EVERY == 0) {
            applyOwn(open, stack, top.length >= LIMIT);
            top = (Call) UNSAFE.getReferenceVolatile(open.stacks, stack);
        }
        while (top != CLOSED && (top == null || top.length < LIMIT)) {
            Call seen = (Call) UNSAFE.compareAndExchangeReference(open.stacks, stack, top, new Call(task, isAdd, top));
            if (seen == top) {
                return true;
            }
            top = seen;
        }
        return false;
    }

    private void applyOwn(Opening open, long stack, boolean waits) {
        long before = waits ? lock.acquire(pool.probe) : lock.tryAcquire();
        if (before == QueueLock.BUSY) {
            return;
        }
        try {
            TimerStore<Runnable> timers = pool.store;
            if (timers == null || opening != open) {
                return;
            }
            apply(timers);
            // A close that was cut short has closed some stacks, and they must stay so.
            if (UNSAFE.getReferenceVolatile(open.stacks, stack) != CLOSED) {
                unapplied = (Call) UNSAFE.getAndSetReference(open.stacks, stack, null);
                apply(timers);
            }
            loneBatches = stack == lastStack ? loneBatches + 1 : 0;
            lastStack = stack;
            if (loneBatches > MAX_LONE_BATCHES || !timers.isSettled() || !isWanted()) {
                close(timers);
            }
        } finally {
            lock.owner = before;
        }
        pool.swappedQueue.rouseWorkerIfNeeded();
    }

    private void apply(TimerStore<Runnable> timers) {
        SwappedQueue queue = pool.swappedQueue;
        for (Call call = unapplied; call != null; call = unapplied) {
            Runnable task = call.task;
            applied++;
            trials.calls++;
            if (!call.isAdd) {
                takeOut(timers, task);
            } else if (Futures.position(task) != PlainTasks.WITHDRAWN) {
                queue.beforeAdd(timers, task);
                long neededAt = timers.add(task);
                unapplied = call.next;
                queue.workerNeededAt(neededAt);
            }
            unapplied = call.next;
        }
    }

    private void takeOut(TimerStore<Runnable> timers, Runnable task) {
        if (Futures.position(task) == PlainTasks.HANDED_OVER) {
            Futures.setPosition(task, PlainTasks.WITHDRAWN);
            PlainTasks.release(task, pool.probe);
        } else if (timers.remove(task)) {
            pool.left(task);
        }
    }
}
