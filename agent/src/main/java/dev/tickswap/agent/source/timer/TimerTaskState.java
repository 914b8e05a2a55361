package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.lasting.TaskNotes;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.core.engine.TimerAccess;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Finds a {@code TimerTask}'s {@link TaskNotes}: in its lock, or else in a table. */
final class TimerTaskState {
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

    private TimerTaskState() {}

    static TaskNotes of(TimerTask task) {
        return Timers.lock(task) instanceof TaskNotes state ? state : ofOlder(task);
    }

    /** The same, or null if there is none, as for a task with a plain lock that is not in use. */
    static @Nullable TaskNotes find(TimerTask task) {
        return Timers.lock(task) instanceof TaskNotes state ? state : OLDER.get(task);
    }

    /** Whether any state is in the table, and so waits for {@link #done}. */
    static boolean anyInTable() {
        return !OLDER.isEmpty();
    }

    /** The JDK is about to purge its own heap. */
    static void cancelledTasksLeave(@Nullable TimerTask[] heap) {
        for (int index = anyInTable() ? 1 : heap.length; index < heap.length && heap[index] != null; index++) {
            TimerTask task = heap[index];
            if (task != null && Timers.isCancelled(task)) {
                done(task, LEFT);
            }
        }
    }

    /** Notes steps of a task's life. They come on several threads in any order, and the last frees a state in the table. */
    static void done(TimerTask task, int steps) {
        if (anyInTable() && find(task) instanceof InTable state && state.note(steps) == ALL_STEPS) {
            OLDER.remove(task);
        }
    }

    private static TaskNotes ofOlder(TimerTask task) {
        TaskNotes state = OLDER.get(task);
        return state == null ? OLDER.putIfAbsent(task, new InTable()) : state;
    }

    private static final class InTable extends TaskNotes {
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
