package dev.tickswap.agent.internals;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** The fields of a {@code Timer}'s queue, thread and tasks. The queue's class is private, so it is an Object here. */
public final class Timers {
    private static final int CANCELLED = 3;

    private static final Class<?> QUEUE_TYPE = Members.type("java.util.TaskQueue");
    private static final Class<?> THREAD_TYPE = Members.type("java.util.TimerThread");
    private static final VarHandle HEAP = Members.field(QUEUE_TYPE, "queue");
    private static final VarHandle SIZE = Members.field(QUEUE_TYPE, "size");
    private static final VarHandle QUEUE = Members.field(THREAD_TYPE, "queue");
    private static final VarHandle LOCK = Members.field(TimerTask.class, "lock");
    private static final VarHandle STATE = Members.field(TimerTask.class, "state");
    private static final VarHandle DEADLINE = Members.field(TimerTask.class, "nextExecutionTime");
    private static final VarHandle PERIOD = Members.field(TimerTask.class, "period");

    private Timers() {}

    /** The JDK's own heap, which starts at index 1 and never touches index 0. */
    public static @Nullable TimerTask[] heap(Object queue) {
        return (TimerTask[]) HEAP.getAcquire(queue);
    }

    public static int heapSize(Object queue) {
        return (int) SIZE.getOpaque(queue);
    }

    /** The queue that a thread serves, or null if it is no {@code Timer}'s thread. */
    public static @Nullable Object queueOf(Thread thread) {
        return thread.getClass() == THREAD_TYPE ? (Object) QUEUE.get(thread) : null;
    }

    /** Null only for a task that was made without its constructor, as mocks are. */
    public static @Nullable Object lock(TimerTask task) {
        return (Object) LOCK.get(task);
    }

    public static boolean isCancelled(TimerTask task) {
        return (int) STATE.getAcquire(task) == CANCELLED;
    }

    public static long deadlineMillis(TimerTask task) {
        return (long) DEADLINE.get(task);
    }

    /** Needs the task's lock. */
    public static void setDeadlineMillis(TimerTask task, long deadlineMillis) {
        DEADLINE.set(task, deadlineMillis);
    }

    /** Positive for a fixed rate, negative for a fixed delay, 0 for a one-shot. */
    public static long periodMillis(TimerTask task) {
        return (long) PERIOD.get(task);
    }

    /** A queue with no {@code Timer}. Making a {@code Timer} would use up a number of the application's threads. */
    public static Object newQueue() throws ReflectiveOperationException {
        Constructor<?> constructor = QUEUE_TYPE.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** Adds a task the way a {@code Timer} does. */
    public static void add(Object queue, TimerTask task) throws ReflectiveOperationException {
        Members.method(QUEUE_TYPE, "add", TimerTask.class).invoke(queue, task);
    }
}
