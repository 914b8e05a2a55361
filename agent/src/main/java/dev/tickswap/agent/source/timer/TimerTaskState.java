package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.core.engine.TimerAccess;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Our notes on a {@code TimerTask}. It stands in for the task's lock, so it costs 8 bytes and no object. */
class TimerTaskState {
    static final TimerAccess<TimerTask> ACCESS = new Access();

    /** The position, until it is queued, of a task that is scheduled by a date and not by a delay. */
    static final int BY_DATE = -2;

    /** The step in which its {@code schedule} call has returned. */
    static final int SCHEDULED = 1;
    /** The step in which it has left the queue for good. */
    static final int LEFT = 2;
    /** The step in which its cancel has been counted, or its only run has begun. */
    static final int COUNTED = 4;

    static final int ALL_STEPS = SCHEDULED | LEFT | COUNTED;

    /** For tasks with a plain lock: those that can be cloned, and those that are older than the agent. */
    private static final WeakIdentityMap<InTable> OLDER = new WeakIdentityMap<>();

    int position = TimerAccess.NOT_QUEUED;
    /** The task's id. Until it is queued: when its {@code schedule} call began, in µs, or 0 if that was not timed. */
    int number;
    /** Null until it is queued. */
    @Nullable
    Origin origin;

    /**
     * How a task came to be queued. Most tasks of a timer share one.
     *
     * @param notBeforeMillis when a task with a date in the past was scheduled, else 0
     */
    record Origin(WatchedTimer timer, boolean byDelay, long notBeforeMillis) {}

    static TimerTaskState of(TimerTask task) {
        return Timers.lock(task) instanceof TimerTaskState state ? state : ofOlder(task);
    }

    /** The same, or null if there is none, as for a task with a plain lock that is not in use. */
    static @Nullable TimerTaskState find(TimerTask task) {
        return Timers.lock(task) instanceof TimerTaskState state ? state : OLDER.get(task);
    }

    /** Whether any state is in the table, and so waits for {@link #done}. */
    static boolean anyInTable() {
        return !OLDER.isEmpty();
    }

    /** Notes steps of a task's life. They come on several threads in any order, and the last frees a state in the table. */
    static void done(TimerTask task, int steps) {
        if (anyInTable() && find(task) instanceof InTable state && state.note(steps) == ALL_STEPS) {
            OLDER.remove(task);
        }
    }

    final long timerId() {
        return Integer.toUnsignedLong(number);
    }

    private static TimerTaskState ofOlder(TimerTask task) {
        TimerTaskState state = OLDER.get(task);
        return state == null ? OLDER.putIfAbsent(task, new InTable()) : state;
    }

    private static final class InTable extends TimerTaskState {
        private int steps;

        synchronized int note(int more) {
            steps |= more;
            return steps;
        }
    }

    private static final class Access implements TimerAccess<TimerTask> {
        @Override
        public long deadline(TimerTask task) {
            // A period can overflow a date to below zero, which the JDK takes for overdue.
            return Math.max(-1, Math.min(Timers.deadlineMillis(task), Long.MAX_VALUE - 1));
        }

        @Override
        public long sequence(TimerTask task) {
            return of(task).timerId();
        }

        @Override
        public int position(TimerTask task) {
            return of(task).position;
        }

        @Override
        public void setPosition(TimerTask task, int position) {
            of(task).position = position;
        }
    }
}
