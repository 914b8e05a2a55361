package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.engine.TimerAccess;
import dev.tickswap.agent.internals.Timers;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the woven JDK calls; {@code weave.TimerEdits} says from where. A {@code queue} is the JDK's, and a hook that
 * returns true has done its method's work.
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
            timer.cancelling();
        }
    }

    public static void clearing(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.clear();
        }
    }

    public static void ended(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.end();
        }
    }

    public static void died(Throwable thrown, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.die(thrown);
        }
    }

    // Scheduling

    public static Object newLock(Object plain, TimerTask task) {
        // Clones share their lock, and each needs a state of its own.
        return task instanceof Cloneable ? plain : new TimerTaskState();
    }

    public static void scheduling(@Nullable TimerTask task, boolean byDelay) {
        Object lock = task == null ? null : Timers.lock(task);
        if (task == null || lock == null) {
            return;
        }
        TimerTaskState state = TimerTaskState.of(task);
        // Another thread may be queuing this very task.
        synchronized (lock) {
            if (state.origin == null) {
                state.position = byDelay ? TimerTaskState.BY_DELAY : TimerAccess.NOT_QUEUED;
                state.number = WatchedTimer.stamp();
            }
        }
    }

    public static void admitting(boolean open, Object queue) {
        WatchedTimer timer = open ? null : WatchedTimer.of(queue);
        if (timer != null) {
            timer.probe.countRejection();
        }
    }

    public static void accepting(Object queue, TimerTask task) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.accept(task);
        }
    }

    public static boolean add(Object queue, TimerTask task) {
        WatchedTimer timer = WatchedTimer.of(queue);
        return timer != null && timer.add(task);
    }

    public static void scheduled(Object queue, TimerTask task, long deadlineMillis, long periodMillis) {
        WatchedTimer timer = WatchedTimer.of(queue);
        long timerId = TimerTaskState.of(task).timerId();
        if (timer != null && (periodMillis != 0 || timer.probe.records(timerId))) {
            timer.probe.recordAdd(
                    timerId,
                    task,
                    TimeUnit.MILLISECONDS.toNanos(deadlineMillis - System.currentTimeMillis()),
                    TimeUnit.MILLISECONDS.toNanos(periodMillis));
        }
    }

    // The thread's loop

    public static void betweenLooks(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.endRun();
            if (timer.swapped != null) {
                timer.swapped.betweenLooks();
            }
        }
    }

    public static boolean isEmpty(boolean heapIsEmpty, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null && timer.adopted) {
            // The first call with a hook that an old loop makes after a run.
            timer.endRun();
        }
        return timer == null ? heapIsEmpty : timer.depth() == 0;
    }

    public static int size(int heapSize, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        return timer == null ? heapSize : timer.depth();
    }

    public static TimerTask next(TimerTask head, Object queue, boolean open) throws InterruptedException {
        WatchedTimer timer = WatchedTimer.of(queue);
        return timer == null ? head : timer.next(head, open);
    }

    public static long now(long millis, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        return timer == null ? millis : timer.loopMillis(millis);
    }

    public static boolean removeFirst(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.removeFirst();
        }
        return isSwapped(queue);
    }

    public static boolean rearmFirst(Object queue, long deadlineMillis) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.rearmFirst(deadlineMillis);
        }
        return isSwapped(queue);
    }

    public static void running(TimerTask task, Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        // An adopted timer's thread gets here only if it started just as the agent came. Its run has begun already.
        if (timer != null && !timer.adopted) {
            timer.beginRun(task);
        }
    }

    public static void woke(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.probe.countWakeup();
        }
    }

    // Cancelling

    public static void cancelled(boolean wasScheduled, TimerTask task) {
        if (!wasScheduled) {
            return;
        }
        TimerTaskState state = TimerTaskState.of(task);
        TimerTaskState.Origin origin = state.origin;
        if (origin != null) {
            origin.timer().cancelled(task, state);
        }
    }

    public static boolean isSwapped(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        return timer != null && timer.swapped != null;
    }

    public static int purge(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer == null || timer.swapped == null || timer.removesCancelled) {
            return 0;
        }
        synchronized (queue) {
            int purged = timer.swapped.purge();
            timer.probe.countHeld(-purged);
            return purged;
        }
    }

    /** The JDK's own purge is removing one task. */
    public static void purging(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        if (timer != null) {
            timer.probe.countHeld(-1);
        }
    }
}
