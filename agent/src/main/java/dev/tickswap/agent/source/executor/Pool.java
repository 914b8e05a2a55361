package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.scheduler.Scheduler;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.BinaryHeapEngine;
import dev.tickswap.core.engine.EngineKind;
import dev.tickswap.core.engine.NoRoom;
import dev.tickswap.core.engine.TimerAccess;
import dev.tickswap.core.event.ChangeCause;
import dev.tickswap.core.event.State;
import dev.tickswap.core.protocol.TaskList;
import dev.tickswap.core.store.TimerStore;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/*
 * One watched executor, whatever its engine.
 *
 * "lock" guards the store and the sleepers, and the JDK's own lock guards the JDK's heap. A change between the two takes
 * both, in that order.
 *
 * An engine goes by a cached deadline and one position per task. That does not hold for a task with its own compareTo, one
 * that is queued twice, or one from another pool. The first such task sends the pool back to the JDK's heap, whose
 * behaviour is then right by definition, and "leastTrusted" keeps it there.
 */
final class Pool extends Scheduler<Runnable> {
    private static final int INITIAL_HEAP_CELLS = 16;

    final BlockingQueue<Runnable> jdkQueue;
    final ReentrantLock jdkLock;
    final Condition stockCondition;
    final QueueLock lock = new QueueLock();
    final Sleepers sleepers = new Sleepers();
    final Intake intake = new Intake(this);
    final SwappedQueue swappedQueue;

    /** The worst of the tasks that it has been offered. It is set before that task is queued. */
    volatile Ordering leastTrusted = Ordering.PLAIN;
    /** Set by {@code shutdownNow}. From then on tasks are dropped or interrupted, not cancelled or failing. */
    volatile boolean stopped;
    /** The thread that called {@code shutdownNow}, whose tasks leave the queue for good. */
    long stopperId;

    /** When the head of the JDK's heap was due by its own account, if {@link #headIsDue}. Needs the JDK's lock. */
    long headDueNanos;

    boolean headIsDue;

    /** Null unless the executor is older than the agent. */
    @Nullable
    EarlierRuns earlierRuns;

    private final WeakReference<ScheduledThreadPoolExecutor> executor;
    private boolean named;
    private @Nullable Boolean overridesRemove;

    Pool(ScheduledThreadPoolExecutor executor, Condition stockCondition, SchedulerProbe probe) {
        super(probe, TaskAccess.INSTANCE, TimeUnit.NANOSECONDS);
        this.executor = new WeakReference<>(executor);
        this.jdkQueue = Pools.queue(executor);
        this.jdkLock = Pools.lock(jdkQueue);
        this.stockCondition = stockCondition;
        this.swappedQueue = new SwappedQueue(this);
    }

    @Nullable
    ScheduledThreadPoolExecutor executor() {
        return executor.get();
    }

    void nameAfter(Thread worker) {
        if (!named) {
            named = true;
            probe.nameAfter(worker.getName());
        }
    }

    /** Starts timing a run that is being recorded. */
    void time(WorkerProbe worker, long deadlineNanos) {
        long now = System.nanoTime();
        worker.time(now, now - deadlineNanos, wakePolicy.toTick(deadlineNanos), 0);
    }

    // Tasks coming and going

    /** The store, with every call that was handed over applied; null on the JDK's heap. Needs the lock. */
    @Nullable
    TimerStore<Runnable> timers() {
        TimerStore<Runnable> timers = store;
        if (timers != null && intake.isOpen()) {
            intake.close(timers);
        }
        return timers;
    }

    /**
     * Takes the place of the executor's {@code remove} for a cancelled task, and returns false if that is still needed: a
     * subclass could see the call and its result, and a pool that is shut down may have to end.
     */
    boolean removeCancelled(Runnable task) {
        ScheduledThreadPoolExecutor live = Futures.executor(task);
        if (store == null || Futures.position(task) < 0 || Pools.isShutdown(live)) {
            return false;
        }
        if (live.getClass() != ScheduledThreadPoolExecutor.class) {
            // Finding out takes milliseconds, so only a contended pool does.
            if (overridesRemove == null && intake.isOpen()) {
                overridesRemove = Pools.mayOverrideRemove(live.getClass());
            }
            if (overridesRemove == null || overridesRemove) {
                return false;
            }
        }
        boolean removed = intake.remove(task);
        if (removed && Pools.isShutdown(live)) {
            // The shutdown came meanwhile, and may have seen the task still queued.
            Pools.tryTerminate(live);
        }
        return removed;
    }

    /** A task that is not the executor's own is about to be queued. No lock is held. */
    void offering(Runnable task) {
        if (ForeignTask.of(task) == null) {
            ForeignTask notes = ForeignTask.direct(task, this);
            // Its delay is unknown: only its own code could tell.
            probe.recordAdd(notes.timerId, notes.name, 0, 0);
        }
        distrust(ForeignTask.offering(task, this));
    }

    /** Whether the engine can take a task. If not, the pool must {@link #fallBack}. Needs the lock. */
    boolean admits(TimerStore<Runnable> timers, Runnable task) {
        if (task.getClass() != Futures.TYPE) {
            if (leastTrusted.obstacleUnder(settings()) != null) {
                return false;
            }
        } else if (!executor.refersTo(Futures.executor(task))) {
            distrust(Ordering.OTHER_POOL);
            return false;
        }
        if (timers.contains(task)) {
            distrust(Ordering.QUEUED_TWICE);
            return false;
        }
        return true;
    }

    /** Counts a task that has been queued. Needs the lock of the queue in use. */
    void queued(Runnable task, boolean isFresh, int depth) {
        if (task.getClass() == Futures.TYPE) {
            probe.countQueued(isFresh, depth);
        } else {
            ForeignTask notes = ForeignTask.of(task);
            probe.countQueued(notes != null && notes.queued(), depth);
        }
    }

    /** A task has left the store. Needs the lock. */
    void left(Runnable task) {
        if (task.getClass() == Futures.TYPE) {
            Futures.setPosition(task, TimerAccess.NOT_QUEUED);
            PlainTasks.left(task, probe);
            return;
        }
        ForeignTask notes = ForeignTask.of(task);
        if (notes != null) {
            notes.left(notes.deadlineNanos);
        }
    }

    /** A copy of the JDK's heap. */
    @Nullable
    Object[] copyOfJdkHeap() {
        jdkLock.lock();
        try {
            return Arrays.copyOf(Pools.heap(jdkQueue), Pools.heapSize(jdkQueue));
        } finally {
            jdkLock.unlock();
        }
    }

    /** Catches up with the tasks that reached the JDK's heap without passing a hook. */
    void takeStock() {
        for (Object task : copyOfJdkHeap()) {
            if (Futures.isPlain(task) && task instanceof FutureTask<?> plain && Futures.isCancelled(plain)) {
                PlainTasks.hold(plain, this);
            } else if (!Futures.isPlain(task) && task instanceof RunnableScheduledFuture<?> foreign) {
                ForeignTask.found(foreign, this).queued();
                distrust(ForeignTask.offering(foreign, this));
            }
        }
    }

    // Changing the backend

    /** Goes back to the JDK's heap if some task, or this one reason more, demands it. No lock is held. */
    void fallBack(Ordering reason) {
        distrust(reason);
        while (store != null && leastTrusted.obstacleUnder(settings()) != null) {
            TimerStore<Runnable> timers = store;
            migrate(probe.generation().requested(), ChangeCause.FALLBACK);
            if (timers != null && timers == store && timers.isStarved()) {
                throw new OutOfMemoryError(NoRoom.ERROR.getMessage());
            }
        }
    }

    /** A caller whose frame is older than the agent has put a task into the JDK's heap after a swap. No lock is held. */
    void takeInStrays() {
        takeStock();
        withLock(new Runnable() {
            @Override
            public void run() {
                TimerStore<Runnable> timers = store;
                if (timers != null && canLeaveJdkHeap(settings())) {
                    RunnableScheduledFuture<?>[] empty = new RunnableScheduledFuture<?>[INITIAL_HEAP_CELLS];
                    timers.inherit(jdkHeap());
                    Pools.setHeap(jdkQueue, empty, 0);
                    sleepers.rouseAll();
                }
            }
        });
        fallBack(Ordering.PLAIN);
    }

    @Override
    protected Fit fit(Settings wanted) {
        String obstacle = wanted.engine() == EngineKind.JDK ? null : leastTrusted.obstacleUnder(wanted);
        return new Fit(obstacle == null ? wanted : wanted.on(EngineKind.JDK), obstacle);
    }

    @Override
    protected boolean canLeaveJdkHeap(Settings wanted) {
        return leastTrusted.obstacleUnder(wanted) == null;
    }

    @Override
    protected long now() {
        return System.nanoTime();
    }

    @Override
    protected void withLock(Runnable action) {
        long before = lock.acquire(null);
        try {
            TimerStore<Runnable> unused = timers();
            jdkLock.lock();
            try {
                action.run();
            } finally {
                jdkLock.unlock();
            }
        } finally {
            lock.owner = before;
        }
    }

    @Override
    protected void yieldLock() {
        lock.letWaiterIn();
    }

    @Override
    protected BinaryHeapEngine<Runnable> newJdkHeap() {
        return new BinaryHeapEngine<>(TaskAccess.INSTANCE, new RunnableScheduledFuture<?>[INITIAL_HEAP_CELLS], 0, 0);
    }

    @Override
    protected BinaryHeapEngine<Runnable> jdkHeap() {
        return new BinaryHeapEngine<>(TaskAccess.INSTANCE, Pools.heap(jdkQueue), 0, Pools.heapSize(jdkQueue));
    }

    @Override
    protected void takeOver(TimerStore<Runnable> successor) {
        if (jdkLock.isHeldByCurrentThread()) {
            stockCondition.signalAll();
            RunnableScheduledFuture<?>[] empty = new RunnableScheduledFuture<?>[INITIAL_HEAP_CELLS];
            try {
                Pools.setHeap(jdkQueue, empty, 0);
            } catch (VirtualMachineError e) {
                Pools.setHeap(jdkQueue, empty, 0);
            }
        }
        sleepers.planned = false;
        store = successor;
    }

    @Override
    protected void handBack(BinaryHeapEngine<Runnable> heap) {
        jdkLock.lock();
        try {
            @Nullable Object[] strays = copyOfJdkHeap();
            RunnableScheduledFuture<?>[] tasks = (RunnableScheduledFuture<?>[]) heap.array();
            int size = heap.size();
            sleepers.rouseAll();
            stockCondition.signalAll();
            try {
                Pools.setHeap(jdkQueue, tasks, size);
            } catch (VirtualMachineError e) {
                Pools.setHeap(jdkQueue, tasks, size);
            }
            store = null;
            for (Object stray : strays) {
                jdkQueue.offer((Runnable) stray);
            }
        } finally {
            jdkLock.unlock();
        }
    }

    @Override
    protected void wakeWorkers() {
        long before = lock.acquire(null);
        try {
            sleepers.rouseAll();
        } finally {
            lock.owner = before;
        }
    }

    @Override
    protected void afterMove() {
        if (store == null && removesCancelled && !canLeaveJdkHeap(settings())) {
            JdkHeapCleaner.dropCancelled(this);
        }
        Pools.tryTerminate(executor());
    }

    @Override
    protected void unhook() {
        if (Pools.conditionOf(jdkQueue) instanceof QueueCondition ours && ours.pool == this) {
            Pools.replaceCondition(jdkQueue, ours, stockCondition);
        }
    }

    @Override
    protected void restartWaits() {
        ScheduledThreadPoolExecutor live = executor();
        if (live != null) {
            Pools.interruptIdleWorkers(live);
        }
        jdkLock.lock();
        try {
            stockCondition.signalAll();
        } finally {
            jdkLock.unlock();
        }
    }

    @Override
    public boolean drops(Runnable task) {
        return removesCancelled && isCancelled(task);
    }

    @Override
    public void dropped(Runnable task) {
        super.dropped(task);
        left(task);
    }

    // Being read

    @Override
    public State state() {
        ScheduledThreadPoolExecutor live = executor();
        return live == null ? State.COLLECTED : Pools.isShutdown(live) ? State.SHUTDOWN : State.RUNNING;
    }

    @Override
    public int depth() {
        TimerStore<Runnable> timers = store;
        return timers == null ? Pools.heapSize(jdkQueue) : Math.max(0, timers.size + intake.depthChange());
    }

    @Override
    public boolean removeOnCancel() {
        ScheduledThreadPoolExecutor live = executor();
        return live != null && Pools.removesOnCancel(live);
    }

    @Override
    protected long dueInNanos(Runnable task, long now) {
        if (Futures.isPlain(task)) {
            return Futures.deadline(task) - now;
        }
        ForeignTask notes = ForeignTask.of(task);
        return notes != null && notes.hasDeadline() ? notes.deadlineNanos - now : TaskList.UNKNOWN;
    }

    @Override
    protected void visit(Runnable task, long dueInNanos, PendingVisitor visitor) {
        ForeignTask notes = Futures.isPlain(task) ? null : ForeignTask.of(task);
        if (notes != null) {
            visitor.visit(notes.timerId, notes.name, notes.periodNanos, dueInNanos, notes.isCancelled());
        } else if (Futures.isPlain(task)) {
            visitor.visit(
                    Futures.sequence(task), Futures.work(task), Futures.period(task), dueInNanos, isCancelled(task));
        }
    }

    static boolean isCancelled(Runnable task) {
        if (Futures.isPlain(task)) {
            return Futures.isCancelled((FutureTask<?>) task);
        }
        ForeignTask notes = ForeignTask.of(task);
        return notes != null && notes.isCancelled();
    }

    private void distrust(Ordering ordering) {
        if (ordering.rank() > leastTrusted.rank()) {
            synchronized (sleepers) {
                leastTrusted = ordering.rank() > leastTrusted.rank() ? ordering : leastTrusted;
            }
        }
    }
}
