package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.engine.EngineKind;
import dev.tickswap.agent.engine.TimerAccess;
import dev.tickswap.agent.internals.Timers;
import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.State;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.WorkerProbe;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One watched {@code Timer}, whatever its engine. It is a task only so that it can live in the unused first cell of the
 * JDK's heap. It never refers to the {@code Timer}, whose thread must end when that is collected.
 */
final class WatchedTimer extends TimerTask implements SchedulerGauge {
    private static final int MIN_LOCK_WAIT_MICROS = 20;

    final SchedulerProbe probe;
    final boolean removesCancelled;
    /** Null while the JDK's own heap is in use. */
    final @Nullable SwappedTasks swapped;
    /** Older than the agent, so that its thread is in frames that have no hooks. */
    final boolean adopted;
    /** Null unless it is adopted. */
    final @Nullable EarlierRuns earlierRuns;

    private final Object queue;
    private final WallClock clock;
    private final boolean monotonic;
    private final TimerTaskState.Origin byDelay = new TimerTaskState.Origin(this, true, 0);
    private final TimerTaskState.Origin byDate = new TimerTaskState.Origin(this, false, 0);

    /** Null after the end, so that a task that the application keeps does not keep the thread. */
    private @Nullable WorkerProbe worker;

    private int lastId;
    private volatile boolean cleared;
    private volatile boolean cancelledByApplication;
    /** The timer's thread waits for no more tasks, so it must hear when the last one goes. */
    private boolean closing;

    private long dueMillis;
    private long skippedMillis;

    WatchedTimer(Object queue, Thread thread, SchedulerProbe probe, boolean adopted) {
        Settings settings = probe.settings();
        this.removesCancelled = settings.cancel() == Settings.Cancel.REMOVE;
        this.monotonic = settings.timerClock() == Settings.TimerClock.MONOTONIC;
        if (settings.forTimer().engine() != settings.engine()) {
            String option = removesCancelled ? "cancel=remove" : "timer-clock=monotonic";
            probe.fallBack(settings.forTimer(), "a Timer's own queue cannot do " + option);
        }
        this.queue = queue;
        this.probe = probe;
        this.adopted = adopted;
        this.earlierRuns = adopted ? new EarlierRuns(probe) : null;
        this.clock = new WallClock(probe);
        this.swapped = probe.settings().engine() == EngineKind.JDK ? null : new SwappedTasks(queue, probe, clock);
        this.worker = WorkerProbe.join(probe, thread);
    }

    static @Nullable WatchedTimer of(Object queue) {
        return Timers.heap(queue)[0] instanceof WatchedTimer timer ? timer : null;
    }

    /** The time in µs, for {@link TimerTaskState#number}; 0 when nothing records. */
    static int stamp() {
        return EventSinks.current().isOn() ? (int) (System.nanoTime() / 1_000) | 1 : 0;
    }

    /** Takes over a task that was queued before the timer was watched. Needs the monitor. */
    void found(TimerTask task) {
        TimerTaskState state = TimerTaskState.of(task);
        state.number = ++lastId;
        state.origin = byDate;
        if (Timers.isCancelled(task)) {
            probe.countHeld(1);
        }
    }

    /** A task is about to count as scheduled, so that its cancel can succeed. Needs the monitor and the task's lock. */
    void accept(TimerTask task) {
        TimerTaskState state = TimerTaskState.of(task);
        int now = state.number == 0 ? 0 : stamp();
        if (now != 0 && now - state.number > MIN_LOCK_WAIT_MICROS) {
            probe.countLockWait((now - state.number) * 1_000L);
        }
        state.number = ++lastId;
        state.origin = state.position == TimerTaskState.BY_DELAY ? byDelay : originOfDate(Timers.deadlineMillis(task));
        state.position = TimerAccess.NOT_QUEUED;
        probe.countQueued(true, depth() + 1);
    }

    /** An accepted task is about to be queued. Returns whether that has been done here. Needs the monitor. */
    boolean add(TimerTask task) {
        if (swapped != null) {
            swapped.readClock();
            swapped.add(task);
        } else if (EventSinks.current().isOn()) {
            clock.read();
        }
        return swapped != null;
    }

    /** The JDK's loop wants the first task, and has found {@code head} in its own heap. Needs the monitor. */
    TimerTask next(TimerTask head, boolean open) throws InterruptedException {
        closing = !open;
        return swapped == null ? head : swapped.next(open);
    }

    /**
     * The time that the JDK's loop goes by, given the one that it has read. Deadlines that follow steps fit only our own
     * last reading: after a step between the two, the loop would sleep through the step or re-arm a task beyond it.
     */
    long loopMillis(long readMillis) {
        return monotonic ? clock.nowMillis() : readMillis;
    }

    /** The first task is leaving, to run or because it is cancelled. Needs the monitor and the task's lock. */
    void removeFirst() {
        TimerTask task = swapped == null ? Timers.heap(queue)[1] : swapped.removeOffered();
        if (task != null && Timers.isCancelled(task)) {
            probe.countHeld(-1);
        } else if (task != null) {
            due(task);
        }
    }

    /** The first task is about to run, and then again at a new time. Needs the monitor and the task's lock. */
    void rearmFirst(long deadlineMillis) {
        TimerTask task = swapped == null ? Timers.heap(queue)[1] : swapped.removeOffered();
        if (task == null) {
            return;
        }
        due(task);
        TimerTaskState state = TimerTaskState.of(task);
        TimerTaskState.Origin origin = state.origin;
        // A task that starts at a date goes on by its period, once it has caught up.
        if (origin != null && deadlineMillis >= origin.notBeforeMillis()) {
            state.origin = byDelay;
        }
        if (swapped != null) {
            swapped.rearm(task, deadlineMillis);
        }
    }

    void beginRun(TimerTask task) {
        long periodNanos = TimeUnit.MILLISECONDS.toNanos(Timers.periodMillis(task));
        if (worker != null && worker.begin(task, TimerTaskState.of(task).timerId(), periodNanos)) {
            long tickMillis = swapped == null ? 0 : swapped.toTickMillis(dueMillis);
            worker.time(
                    System.nanoTime(),
                    WallClock.nanosSince(dueMillis),
                    TimeUnit.MILLISECONDS.toNanos(tickMillis),
                    TimeUnit.MILLISECONDS.toNanos(skippedMillis));
        }
    }

    /** Ends the current run, if there is one and this is the timer's thread. */
    void endRun() {
        if (worker != null && worker.thread() == Thread.currentThread()) {
            worker.end();
            endEarlierRun(worker);
        }
    }

    /** A task's {@code cancel} has returned true. No lock is held. */
    void cancelled(TimerTask task, TimerTaskState state) {
        if (cleared) {
            return;
        }
        boolean removed = false;
        if (removesCancelled && swapped != null) {
            synchronized (queue) {
                removed = swapped.remove(task);
                if (closing && swapped.size() == 0) {
                    swapped.wake();
                }
            }
        }
        if (!removed) {
            probe.countHeld(1);
        }
        probe.countCancel();
        if (probe.records(state.timerId())) {
            EventSinks.current().cancelled(probe, state.timerId(), TaskNames.of(task), !removesCancelled);
        }
    }

    void cancelling() {
        cancelledByApplication = true;
    }

    /** The queue is being emptied for good: by {@code Timer.cancel}, by a container, or as the thread ends. */
    void clear() {
        cleared = true;
        if (swapped != null) {
            swapped.clear();
        }
        if (worker == null) {
            return;
        }
        if (worker.thread() != Thread.currentThread()) {
            cancelling();
        } else if (earlierRuns != null && !worker.isRunning() && !earlierRuns.isRunning(Thread.currentThread())) {
            end();
        } else if (adopted && !cancelledByApplication) {
            die(null);
        }
    }

    /** The thread has left its loop. */
    void end() {
        finish(cancelledByApplication ? State.CANCELLED : State.COLLECTED);
    }

    /** The thread is ending with a throwable, which is null if it cannot be seen. */
    void die(@Nullable Throwable thrown) {
        if (worker != null) {
            worker.fail(thrown, true);
        }
        finish(State.DIED);
    }

    @Override
    public State state() {
        return cleared ? State.SHUTDOWN : State.RUNNING;
    }

    @Override
    public int depth() {
        return swapped == null ? Timers.heapSize(queue) : swapped.size();
    }

    @Override
    public int[] timersPerLevel() {
        return swapped == null ? new int[0] : swapped.timersPerLevel();
    }

    @Override
    public boolean removeOnCancel() {
        return false;
    }

    @Override
    public void run() {}

    private TimerTaskState.Origin originOfDate(long deadlineMillis) {
        long now = System.currentTimeMillis();
        return deadlineMillis < now ? new TimerTaskState.Origin(this, false, now) : byDate;
    }

    private void due(TimerTask task) {
        if (swapped == null && EventSinks.current().isOn()) {
            clock.read();
        }
        TimerTaskState.Origin origin = TimerTaskState.of(task).origin;
        dueMillis = Math.max(Timers.deadlineMillis(task), origin == null ? 0 : origin.notBeforeMillis());
        skippedMillis = monotonic && origin != null && origin.byDelay() ? 0 : clock.skippedMillis(dueMillis);
        if (adopted) {
            beginRun(task);
        }
    }

    private void endEarlierRun(WorkerProbe next) {
        if (earlierRuns != null) {
            earlierRuns.end(next);
        }
    }

    private void finish(State state) {
        if (worker != null) {
            endEarlierRun(worker);
            worker.leave();
            worker = null;
        }
        probe.end(state);
    }
}
