package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.lasting.TaskNotes;
import dev.tickswap.agent.probe.EventSinks;
import dev.tickswap.agent.probe.Lifecycle;
import dev.tickswap.core.engine.TimerAccess;
import dev.tickswap.core.event.Event;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the woven JDK tells us, behind the barrier; {@link TimerEdits} says from where. Any of these may be cut short or
 * skipped at no cost but counts and events. A {@code queue} is the JDK's, and a {@code cell} the first of its heap.
 */
public final class TimerHooks {
    private TimerHooks() {}

    // The timer's life

    public static void created(Timer timer, Object queue, Thread thread) {
        KnownTimers.created(timer, queue, thread);
    }

    public static void cancelling(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.runs.cancelledByApplication = true;
            Lifecycle.shutdown(timer.probe, true);
        }
    }

    public static void clearing(@Nullable TimerTask cell) {
        if (cell instanceof TimerCell ours) {
            ours.timer.clearing();
        }
    }

    public static void cleared(@Nullable TimerTask cell) {
        if (cell instanceof TimerCell ours) {
            ours.timer.runs.queueCleared();
        }
    }

    public static void ended(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.runs.threadEnded();
        }
    }

    public static void died(Throwable thrown, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.runs.threadDied(thrown);
        }
    }

    // Scheduling

    public static Object newLock(Object plain, TimerTask task) {
        // Clones share their lock, and each needs a state of its own.
        return task instanceof Cloneable ? plain : new TaskNotes();
    }

    public static void scheduling(Object queue) {
        WatchedTimer timer = EventSinks.isOn() ? WatchedTimer.of(queue) : null;
        if (timer != null) {
            timer.probe.calls().begin();
        }
    }

    /** The JDK has read the clock, to add a delay to. */
    public static void schedulingAfter(long nowMillis, @Nullable TimerTask task) {
        if (WatchedTimer.callersMillis != nowMillis) {
            WatchedTimer.callersMillis = nowMillis;
        }
        if (EventSinks.isOn()) {
            prepare(task, TimerAccess.NOT_QUEUED);
        }
    }

    public static void schedulingAt(Object queue, @Nullable TimerTask task) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            WatchedTimer.callersMillis = System.currentTimeMillis();
            prepare(task, TimerTaskState.BY_DATE);
        }
    }

    public static void admitting(boolean open, Object queue, @Nullable TimerTask task) {
        WatchedTimer timer = open ? null : WatchedTimer.of(queue);
        if (timer != null) {
            timer.probe.countRejection();
            Lifecycle.rejected(timer.probe, task);
        }
    }

    public static void accepting(Object queue, TimerTask task) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.accept(task);
        }
    }

    public static void scheduled(Object queue, TimerTask task, long deadlineMillis, long periodMillis) {
        boolean recording = EventSinks.isOn();
        WatchedTimer timer = recording || periodMillis != 0 ? WatchedTimer.of(queue) : null;
        if (timer != null) {
            recordAdd(timer, task, deadlineMillis, periodMillis, recording);
        }
        TimerTaskState.done(task, TimerTaskState.SCHEDULED);
    }

    private static void recordAdd(
            WatchedTimer timer, TimerTask task, long deadlineMillis, long periodMillis, boolean recording) {
        if (recording) {
            timer.probe.calls().end(Event.Call.SCHEDULE);
        }
        long timerId = TimerTaskState.of(task).timerId();
        if (periodMillis != 0 || timer.probe.records(timerId, false)) {
            timer.probe.recordAdd(
                    timerId,
                    task,
                    TimeUnit.MILLISECONDS.toNanos(deadlineMillis - System.currentTimeMillis()),
                    TimeUnit.MILLISECONDS.toNanos(periodMillis));
        }
    }

    // The thread's loop

    public static void looking(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.runs.end();
        }
    }

    /** The first call with a hook that a loop older than the agent makes after a run. */
    public static void askingIfEmpty(@Nullable TimerTask cell) {
        if (cell instanceof TimerCell ours && ours.timer.runs.isAdopted()) {
            ours.timer.runs.end();
        }
    }

    /**
     * The time that the JDK's loop goes by, given the one that it has read. Deadlines that follow steps fit only our own
     * last reading: after a step between the two, the loop would sleep through the step or re-arm a task beyond it.
     */
    public static long now(long millis, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        return timer != null && timer.isMonotonic() && timer.store != null ? timer.clock.nowMillis : millis;
    }

    public static void removingFirst(@Nullable TimerTask cell) {
        if (cell instanceof TimerCell ours) {
            ours.timer.removingFirst();
        }
    }

    public static void rearmingFirst(@Nullable TimerTask cell, long deadlineMillis) {
        if (cell instanceof TimerCell ours) {
            ours.timer.rearmingFirst(deadlineMillis);
        }
    }

    public static void running(TimerTask task, Object queue) {
        WatchedTimer timer = task instanceof Errand ? null : WatchedTimer.of(queue);
        // An adopted timer's thread gets here only if it started just as the agent came. Its run has begun already.
        if (timer != null && !timer.runs.isAdopted()) {
            timer.runs.begin(task);
        }
    }

    public static void woke(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.probe.countWakeup();
        }
    }

    // Cancelling

    public static void cancellingTask(TimerTask task) {
        TaskNotes state = EventSinks.isOn() ? TimerTaskState.find(task) : null;
        TaskNotes.Origin origin = state == null ? null : state.origin;
        if (origin != null && origin.timer().get() instanceof WatchedTimer timer) {
            timer.probe.calls().begin();
        }
    }

    /** A task's {@code cancel} is returning true. */
    public static void cancelled(TimerTask task) {
        TaskNotes state = TimerTaskState.find(task);
        TaskNotes.Origin origin = state == null ? null : state.origin;
        if (state != null && origin != null && origin.timer().get() instanceof WatchedTimer timer) {
            timer.cancelled(task, state);
        }
    }

    public static void purged(int tasks, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.probe.countHeld(-tasks);
        }
    }

    /** Leaves a note for {@link WatchedTimer#accept}, which runs under the locks that the caller may now wait for. */
    private static void prepare(@Nullable TimerTask task, int position) {
        Object lock = task == null ? null : Timers.lock(task);
        if (task == null || lock == null) {
            return;
        }
        TaskNotes state = TimerTaskState.of(task);
        // Another thread may be queuing this very task.
        synchronized (lock) {
            if (Timers.isNew(task)) {
                state.position = position;
                state.number = WatchedTimer.stamp();
            }
        }
    }
}
