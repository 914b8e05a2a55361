package dev.tickswap.agent.source.timer;

import static dev.tickswap.agent.source.timer.TimerTaskState.COUNTED;
import static dev.tickswap.agent.source.timer.TimerTaskState.LEFT;
import static dev.tickswap.agent.source.timer.TimerTaskState.SCHEDULED;

import dev.tickswap.agent.lasting.TaskNotes;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.scheduler.Scheduler;
import dev.tickswap.core.config.Settings;
import dev.tickswap.core.engine.BinaryHeapEngine;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.State;
import dev.tickswap.core.store.TimerStore;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Objects;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One watched {@code Timer}, whatever its engine. The queue's monitor guards both the store and the JDK's heap, and comes
 * before a task's lock. It never refers to the {@code Timer}, whose thread must end when that is collected.
 */
final class WatchedTimer extends Scheduler<TimerTask> {
    private static final int MIN_LOCK_WAIT_MICROS = 20;
    private static final long YIELD_NANOS = 10_000;

    /** The time that a caller of any timer's {@code schedule} read last. It is written without a lock, and is only a hint. */
    @SuppressWarnings("NonFinalStaticField")
    static long callersMillis;

    final WallClock clock;
    final SwappedTasks swapped;
    final TimerRuns runs;

    volatile boolean cleared;

    private final Object queue;
    private final TimerCell cell = new TimerCell(this);
    private final WeakReference<WatchedTimer> self = new WeakReference<>(this);
    private final TaskNotes.Origin byDelay = new TaskNotes.Origin(self, true, 0);
    private final TaskNotes.Origin byDate = new TaskNotes.Origin(self, false, 0);
    private int lastId;

    WatchedTimer(Object queue, Thread thread, SchedulerProbe probe, boolean adopted) {
        super(probe, TimerTaskState.ACCESS, TimeUnit.MILLISECONDS);
        this.queue = queue;
        this.clock = new WallClock(probe);
        this.swapped = new SwappedTasks(this, queue, clock);
        this.runs = new TimerRuns(probe, thread, adopted);
    }

    static @Nullable WatchedTimer of(Object queue) {
        return Timers.heap(queue)[0] instanceof TimerCell ours ? ours.timer : null;
    }

    /** The time in µs, for {@link TaskNotes#number}; 0 when nothing records. */
    static int stamp() {
        return EventSinks.isOn() ? (int) (System.nanoTime() / 1_000) | 1 : 0;
    }

    boolean isMonotonic() {
        return settings().timerClock() == Settings.TimerClock.MONOTONIC;
    }

    /** Shows itself to the hooks, and then takes over the tasks that were queued before, without holding the monitor. */
    void watch() {
        @Nullable TimerTask[] earlier;
        synchronized (queue) {
            lastId = Timers.heapSize(queue);
            earlier = Arrays.copyOf(Timers.heap(queue), lastId + 1);
            Timers.heap(queue)[0] = cell;
        }
        for (int id = 1; id < earlier.length; id++) {
            TimerTask task = Objects.requireNonNull(earlier[id]);
            synchronized (Objects.requireNonNull(Timers.lock(task))) {
                TaskNotes state = TimerTaskState.of(task);
                if (state.origin == null) {
                    state.number = id;
                    state.origin = byDate;
                    probe.countHeld(Timers.isCancelled(task) ? 1 : 0);
                }
                TimerTaskState.done(task, SCHEDULED | (Timers.isCancelled(task) ? COUNTED : 0));
            }
        }
    }

    // Tasks coming and going

    /** A task is about to count as scheduled, so that its cancel can succeed. Needs the monitor and the task's lock. */
    void accept(TimerTask task) {
        TaskNotes state = TimerTaskState.of(task);
        int stamped = state.number;
        state.number = ++lastId;
        state.origin = state.position == TimerTaskState.BY_DATE ? originOfDate(Timers.deadlineMillis(task)) : byDelay;
        probe.countQueued(true, depth() + 1);
        int now = stamped == 0 ? 0 : stamp();
        if (now != 0 && now - stamped > MIN_LOCK_WAIT_MICROS) {
            probe.countLockWait((now - stamped) * 1_000L);
        }
        if (now != 0 && store == null) {
            clock.read();
        }
    }

    /** The first task is leaving, to run or because it is cancelled. Needs the monitor and the task's lock. */
    void removingFirst() {
        TimerTask task = first();
        if (task != null && Timers.isCancelled(task)) {
            cancelledTaskLeft(task);
        } else if (task != null) {
            due(task);
            TimerTaskState.done(task, LEFT);
        }
    }

    /** The first task is about to run, and then again at a new time. Needs the monitor and the task's lock. */
    void rearmingFirst(long deadlineMillis) {
        TimerTask task = first();
        if (task == null) {
            return;
        }
        due(task);
        TaskNotes state = TimerTaskState.of(task);
        // A task that starts at a date goes on by its period, once it has caught up.
        if (state.origin != null && deadlineMillis >= state.origin.notBeforeMillis()) {
            state.origin = byDelay;
        }
    }

    /** A task's {@code cancel} has returned true. No lock is held. */
    void cancelled(TimerTask task, TaskNotes state) {
        if (cleared) {
            return;
        }
        boolean removes = removesCancelled;
        if (removes && remove(task)) {
            probe.countCancel();
            TimerTaskState.done(task, LEFT);
        } else {
            probe.countHeldCancel();
        }
        if (EventSinks.isOn()) {
            probe.calls().end(Event.Call.CANCEL);
            boolean periodic = Timers.periodMillis(task) != 0;
            if (probe.records(state.timerId(), periodic)) {
                probe.recordCancel(state.timerId(), task, periodic, !removes);
            }
        }
        TimerTaskState.done(task, COUNTED);
    }

    private void cancelledTaskLeft(TimerTask task) {
        probe.countHeld(-1);
        TimerTaskState.done(task, LEFT);
    }

    /** The queue is about to be emptied for good. Needs the monitor. */
    void clearing() {
        TimerStore<TimerTask> timers = store;
        if (TimerTaskState.anyInTable()) {
            for (Object task : timers == null ? Timers.heap(queue) : timers.toArray()) {
                if (task != null) {
                    TimerTaskState.done((TimerTask) task, TimerTaskState.ALL_STEPS);
                }
            }
        }
    }

    // Changing the backend

    @Override
    protected Fit fit(Settings wanted) {
        Settings possible = wanted.forTimer();
        String option = wanted.cancel() == Settings.Cancel.REMOVE ? "cancel=remove" : "timer-clock=monotonic";
        return new Fit(
                possible, possible.engine() == wanted.engine() ? null : "a Timer's own queue cannot do " + option);
    }

    @Override
    protected boolean canLeaveJdkHeap(Settings wanted) {
        return !cleared;
    }

    @Override
    protected long now() {
        return System.currentTimeMillis();
    }

    @Override
    protected void withLock(Runnable action) {
        synchronized (queue) {
            TimerStore<TimerTask> timers = store;
            if (timers != null) {
                swapped.takeBack(timers);
            }
            action.run();
        }
    }

    /** A monitor is not fair, and does not say whether a thread waits for it. A cascade is too frequent for a sleep. */
    @Override
    @SuppressWarnings("ThreadPriorityCheck") // The yield is a courtesy; nothing relies on it.
    protected void yieldLock() {
        TimerStore<TimerTask> timers = store;
        if (timers != null && timers.isSettled() && Timers.queueOf(Thread.currentThread()) == queue) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(YIELD_NANOS);
        }
    }

    @Override
    protected BinaryHeapEngine<TimerTask> newJdkHeap() {
        return new BinaryHeapEngine<>(TimerTaskState.ACCESS, emptyHeap(), 1, 0);
    }

    @Override
    protected BinaryHeapEngine<TimerTask> jdkHeap() {
        return new BinaryHeapEngine<>(TimerTaskState.ACCESS, Timers.heap(queue), 1, Timers.heapSize(queue));
    }

    @Override
    protected void takeOver(TimerStore<TimerTask> successor) {
        // A step that came while the JDK's heap was in use must not move the deadlines now.
        clock.read();
        if (Thread.holdsLock(queue)) {
            swapped.wake();
            @Nullable TimerTask[] empty = emptyHeap();
            try {
                Timers.setHeap(queue, empty, 0);
            } catch (VirtualMachineError e) {
                Timers.setHeap(queue, empty, 0);
            }
        }
        store = successor;
    }

    @Override
    protected void handBack(BinaryHeapEngine<TimerTask> heap) {
        TimerTask[] tasks = (TimerTask[]) heap.array();
        int size = heap.size();
        swapped.wake();
        try {
            Timers.setHeap(queue, tasks, size);
        } catch (VirtualMachineError e) {
            Timers.setHeap(queue, tasks, size);
        }
        store = null;
    }

    @Override
    protected void wakeWorkers() {
        synchronized (queue) {
            swapped.wake();
        }
    }

    /** The loop must first have dropped whatever {@link SwappedTasks#next} gives it, or it would drop a task instead. */
    @Override
    protected void unhook() {
        while (true) {
            synchronized (queue) {
                if (!swapped.isAsked) {
                    Timers.heap(queue)[0] = null;
                    return;
                }
                swapped.wake();
            }
            LockSupport.parkNanos(YIELD_NANOS);
        }
    }

    @Override
    protected void restartWaits() {
        wakeWorkers();
    }

    @Override
    public boolean drops(TimerTask task) {
        return removesCancelled && Timers.isCancelled(task);
    }

    @Override
    public void dropped(TimerTask task) {
        super.dropped(task);
        cancelledTaskLeft(task);
    }

    // Being read

    @Override
    public State state() {
        return cleared ? State.SHUTDOWN : State.RUNNING;
    }

    @Override
    public int depth() {
        TimerStore<TimerTask> timers = store;
        return timers == null ? Timers.heapSize(queue) : timers.size + (swapped.offered == null ? 0 : 1);
    }

    @Override
    protected void visit(TimerTask task, long dueInNanos, PendingVisitor visitor) {
        long periodNanos = TimeUnit.MILLISECONDS.toNanos(Timers.periodMillis(task));
        visitor.visit(TimerTaskState.of(task).timerId(), task, periodNanos, dueInNanos, Timers.isCancelled(task));
    }

    private boolean remove(TimerTask task) {
        synchronized (queue) {
            TimerStore<TimerTask> timers = store;
            return timers != null && swapped.remove(timers, task);
        }
    }

    /** The application's task that the JDK's loop has in hand, or null for one of ours. */
    private @Nullable TimerTask first() {
        TimerTask answer = swapped.answer;
        return answer == null ? Timers.heap(queue)[1] : answer == swapped.offered ? answer : null;
    }

    private @Nullable TimerTask[] emptyHeap() {
        @Nullable TimerTask[] heap = new TimerTask[Timers.INITIAL_HEAP_CELLS];
        heap[0] = cell;
        return heap;
    }

    private TaskNotes.Origin originOfDate(long deadlineMillis) {
        long now = System.currentTimeMillis();
        return deadlineMillis < now ? new TaskNotes.Origin(self, false, now) : byDate;
    }

    private void due(TimerTask task) {
        if (store == null && EventSinks.isOn()) {
            clock.read();
        }
        TaskNotes state = TimerTaskState.of(task);
        if (state.origin == null) {
            state.number = ++lastId;
            state.origin = byDate;
        }
        long dueMillis = Math.max(Timers.deadlineMillis(task), state.origin.notBeforeMillis());
        long skippedMillis = isMonotonic() && state.origin.byDelay() ? 0 : clock.skippedMillis(dueMillis);
        runs.due(task, dueMillis, wakePolicy.toTick(dueMillis), skippedMillis);
    }
}
