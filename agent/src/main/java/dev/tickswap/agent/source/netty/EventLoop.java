package dev.tickswap.agent.source.netty;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryMethod;
import dev.tickswap.agent.source.library.LibraryScheduler;
import java.util.Queue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One of Netty's event loops. Its queue is a heap in an array, which another thread can copy without harm. */
final class EventLoop extends LibraryScheduler {
    static final LibraryField WORK = LibraryField.ofObject("task");
    static final LibraryField DEADLINE = LibraryField.ofLong("deadlineNanos");
    static final LibraryField PERIOD = LibraryField.ofLong("periodNanos");

    private static final LibraryField QUEUE = LibraryField.ofObject("scheduledTaskQueue");
    private static final LibraryField THREAD = LibraryField.ofObject("thread");
    /** {@code GlobalEventExecutor}'s own task, which is never scheduled and lies overdue while there is no thread. */
    private static final LibraryField OWN_TASK = LibraryField.ofObject("quietPeriodTask");

    private static final LibraryMethod CLOCK_ORIGIN = new LibraryMethod("initialNanoTime");
    private static final LibraryMethod CLOCK = new LibraryMethod("getCurrentTimeNanos");

    private final int ownTasks;
    private volatile Stage stage = Stage.UNUSED;
    private long originNanos;
    private @Nullable LoopWaits waits;

    private enum Stage {
        UNUSED,
        /** A loop starts its thread at its first task, so the first add can come before there is one. */
        UNNAMED,
        NAMED,
        LEFT_ALONE
    }

    EventLoop(Object loop, SchedulerProbe probe) {
        super(loop, probe);
        ownTasks = OWN_TASK.isIn(loop) ? 1 : 0;
    }

    static long idOf(Object task) {
        long periodNanos = PERIOD.readLong(task);
        return idOf(task, periodNanos == 0 ? DEADLINE.readLong(task) : periodNanos);
    }

    static boolean isItsOwn(Object loop, Object task) {
        return OWN_TASK.isIn(loop) && OWN_TASK.readOrNull(loop) == task;
    }

    /** Whether the loop is recorded. The first calls learn what its constructor could not yet tell. */
    boolean isWatched(Object loop) {
        return stage == Stage.NAMED || learn(loop);
    }

    /** Turns a {@link System#nanoTime} into the time that the deadlines are in. */
    long onItsClock(long nanoTime) {
        return nanoTime - originNanos;
    }

    /** Notes the queue's size after an add or a re-arming. Neither counts as a use, as the task may be the loop's own. */
    void queued(Object loop, int tasks) {
        probe().notePeak(tasks - ownTasks);
        if (waits == null) {
            waits();
        }
        if (stage == Stage.UNNAMED) {
            learn(loop);
        }
    }

    /** Call it on the loop's thread. */
    LoopWaits waits() {
        LoopWaits own = LoopWaits.ofThisThread();
        waits = own;
        return own;
    }

    @Override
    public long otherWorkNanos() {
        LoopWaits known = waits;
        return known == null ? 0 : known.otherWorkNanos(System.nanoTime());
    }

    @Override
    public int depth() {
        Queue<?> queue = queueOf(subject());
        return queue == null ? 0 : Math.max(0, queue.size() - ownTasks);
    }

    @Override
    public void forEachPending(int limit, PendingVisitor visitor) {
        Object loop = subject();
        Queue<?> queue = queueOf(loop);
        if (loop == null || queue == null) {
            return;
        }
        Object[] tasks = queue.toArray();
        long nowNanos = onItsClock(System.nanoTime());
        for (int i = 0; i < tasks.length; i += stride(tasks.length, limit)) {
            if (tasks[i] instanceof Future<?> task && !isItsOwn(loop, task)) {
                long dueInNanos = dueIn(task, nowNanos);
                visitor.visit(idOf(task), WORK.read(task), PERIOD.readLong(task), dueInNanos, task.isCancelled());
            }
        }
    }

    @Override
    public long overdueNanos() {
        Object loop = subject();
        Queue<?> queue = queueOf(loop);
        long nowNanos = onItsClock(System.nanoTime());
        return loop != null
                        && queue != null
                        && queue.peek() instanceof Future<?> first
                        && !first.isCancelled()
                        && !isItsOwn(loop, first)
                ? Math.max(0, -dueIn(first, nowNanos))
                : 0;
    }

    private static long dueIn(Object task, long nowNanos) {
        long deadlineNanos = DEADLINE.readLong(task);
        return deadlineNanos == 0 ? 0 : deadlineNanos - nowNanos;
    }

    private static @Nullable Queue<?> queueOf(@Nullable Object loop) {
        return loop == null ? null : (Queue<?>) QUEUE.readOrNull(loop);
    }

    private boolean learn(Object loop) {
        if (stage == Stage.UNUSED) {
            originNanos = (Long) CLOCK_ORIGIN.call(loop);
            stage = keepsSystemTime(loop) ? Stage.UNNAMED : leaveAlone(loop);
        }
        if (stage == Stage.UNNAMED) {
            if (!THREAD.isIn(loop)) {
                stage = Stage.NAMED;
            } else if (THREAD.readOrNull(loop) instanceof Thread thread) {
                probe().nameAfter(thread.getName());
                stage = Stage.NAMED;
                join(thread);
            }
        }
        return stage != Stage.LEFT_ALONE;
    }

    private boolean keepsSystemTime(Object loop) {
        if (!CLOCK.isIn(loop)) {
            return true;
        }
        long before = onItsClock(System.nanoTime());
        long its = (Long) CLOCK.call(loop);
        return before <= its && its <= onItsClock(System.nanoTime());
    }

    private static Stage leaveAlone(Object loop) {
        Unseen.note(
                "Netty's event loops with a clock of their own",
                "a " + loop.getClass().getName() + " has timers, and does not go by System.nanoTime");
        return Stage.LEFT_ALONE;
    }
}
