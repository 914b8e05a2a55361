package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.agent.weave.InPlaceOf;
import dev.tickswap.core.store.TimerStore;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's {@code TaskQueue} calls to have its work done, with its monitor held. {@code cell} is the first cell of its
 * heap, and a hook that returns true has done its method's work. Those that the timer's thread calls make no call that they
 * do not catch, as a throwable would end that thread.
 */
public final class TaskQueueHooks {
    private TaskQueueHooks() {}

    /** Whether a cell is one that {@link #cellsToPurge} has made up: a swapped queue's own heap is empty. */
    public static boolean isBeyond(int index, int heapSize) {
        return index > heapSize;
    }

    public static boolean add(@Nullable TimerTask cell, TimerTask task) {
        if (cell instanceof TimerCell ours) {
            TimerStore<TimerTask> timers = ours.timer.store;
            if (timers != null) {
                ours.timer.swapped.add(timers, task);
                return true;
            }
        }
        return false;
    }

    public static int size(int heapSize, @Nullable TimerTask cell) {
        return cell instanceof TimerCell ours ? ours.timer.depth() : heapSize;
    }

    public static boolean isEmpty(boolean heapIsEmpty, @Nullable TimerTask cell) {
        if (cell instanceof TimerCell ours) {
            TimerStore<TimerTask> timers = ours.timer.store;
            return timers == null ? heapIsEmpty : timers.size == 0 && ours.timer.swapped.offered == null;
        }
        return heapIsEmpty;
    }

    public static @Nullable TimerTask first(@Nullable TimerTask head, @Nullable TimerTask cell)
            throws InterruptedException {
        if (!(cell instanceof TimerCell ours)) {
            return head;
        }
        SwappedTasks swapped = ours.timer.swapped;
        TimerStore<TimerTask> timers = ours.timer.store;
        if (timers == null || swapped.justAdded) {
            swapped.justAdded = false;
            // The collector makes writing a reference cost more than looking first.
            if (swapped.answer != null) {
                swapped.answer = null;
            }
            return timers == null ? head : SwappedTasks.DUMMY;
        }
        TimerTask answer;
        try {
            answer = swapped.next(timers);
        } catch (VirtualMachineError e) {
            answer = SwappedTasks.DUMMY;
        }
        swapped.answer = answer;
        return answer;
    }

    /** The store may have been handed back while the loop slept in {@link #first}; its answer is still ours to drop. */
    public static boolean removeFirst(@Nullable TimerTask cell) {
        if (!(cell instanceof TimerCell ours)) {
            return false;
        }
        SwappedTasks swapped = ours.timer.swapped;
        TimerTask answer = swapped.answer;
        if (answer == null) {
            return ours.timer.store != null;
        }
        swapped.answer = null;
        if (answer == swapped.offered) {
            swapped.offered = null;
        }
        return true;
    }

    /** The task stays offered, and the store takes it back when it is next used. */
    public static boolean rearmFirst(@Nullable TimerTask cell, long deadlineMillis) {
        TimerTask task = cell instanceof TimerCell ours ? ours.timer.swapped.answer : null;
        if (task == null) {
            return false;
        }
        try {
            Timers.setDeadlineMillis(task, deadlineMillis);
        } catch (VirtualMachineError e) {
            Timers.setDeadlineMillis(task, deadlineMillis);
        }
        return true;
    }

    /** The queue is being emptied for good, and the JDK's heap is empty already. */
    public static void clear(@Nullable TimerTask cell) {
        if (cell instanceof TimerCell ours) {
            ours.timer.cleared = true;
            ours.timer.store = null;
            ours.timer.swapped.offered = null;
        }
    }

    /**
     * How many cells the JDK's {@code purge} is to walk. A swapped queue purges itself here, under that method's hold of the
     * monitor, and then shows the JDK one {@link #dummy} to count for each task that went.
     */
    @InPlaceOf("java/util/TaskQueue.size()I")
    public static int cellsToPurge(Object queue) {
        WatchedTimer timer = WatchedTimer.of(queue);
        TimerStore<TimerTask> timers = timer == null ? null : timer.store;
        if (timer != null && timers != null) {
            return timer.swapped.purge(timers);
        }
        try {
            TimerTaskState.cancelledTasksLeave(Timers.heap(queue));
        } catch (Throwable e) {
            LostReports.count++;
        }
        return Timers.heapSize(queue);
    }

    public static TimerTask dummy() {
        return SwappedTasks.DUMMY;
    }
}
