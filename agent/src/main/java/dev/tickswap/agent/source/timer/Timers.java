package dev.tickswap.agent.source.timer;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Members;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** The fields of a {@code Timer}'s queue, thread and tasks. The queue's class is private, so it is an Object here. */
final class Timers {
    static final int INITIAL_HEAP_CELLS = 128;

    private static final int SCHEDULED = 1;
    private static final int CANCELLED = 3;

    private static final Class<?> QUEUE_TYPE = Members.type("java.util.TaskQueue");
    private static final Class<?> THREAD_TYPE = Members.type("java.util.TimerThread");
    private static final long HEAP = Fields.offset(QUEUE_TYPE, "queue", TimerTask[].class);
    private static final long SIZE = Fields.offset(QUEUE_TYPE, "size", int.class);
    private static final long QUEUE = Fields.offset(THREAD_TYPE, "queue", QUEUE_TYPE);
    private static final long OPEN = Fields.offset(THREAD_TYPE, "newTasksMayBeScheduled", boolean.class);
    private static final long LOCK = Fields.offset(TimerTask.class, "lock", Object.class);
    private static final long STATE = Fields.offset(TimerTask.class, "state", int.class);
    private static final long DEADLINE = Fields.offset(TimerTask.class, "nextExecutionTime", long.class);
    private static final long PERIOD = Fields.offset(TimerTask.class, "period", long.class);

    private Timers() {}

    /** The JDK's own heap, which starts at index 1 and never touches index 0. */
    static @Nullable TimerTask[] heap(Object queue) {
        return (TimerTask[]) UNSAFE.getReference(queue, HEAP);
    }

    static int heapSize(Object queue) {
        return UNSAFE.getIntVolatile(queue, SIZE);
    }

    /** Needs the queue's monitor. If it throws, call it again: the heap may be half set. */
    static void setHeap(Object queue, @Nullable TimerTask[] heap, int size) {
        UNSAFE.putReferenceVolatile(queue, HEAP, heap);
        UNSAFE.putInt(queue, SIZE, size);
    }

    /** The queue that a thread serves, or null if it is no {@code Timer}'s thread. */
    static @Nullable Object queueOf(Thread thread) {
        return thread.getClass() == THREAD_TYPE ? UNSAFE.getReference(thread, QUEUE) : null;
    }

    /** Whether this is a {@code Timer}'s thread that will end once its queue is empty. Needs the queue's monitor. */
    static boolean isClosing(Thread thread) {
        return thread.getClass() == THREAD_TYPE && !UNSAFE.getBoolean(thread, OPEN);
    }

    /** Null only for a task that was made without its constructor, as mocks are. */
    static @Nullable Object lock(TimerTask task) {
        return UNSAFE.getReference(task, LOCK);
    }

    /** Whether a task has never been scheduled or cancelled. Needs its lock. */
    static boolean isNew(TimerTask task) {
        return UNSAFE.getInt(task, STATE) == 0;
    }

    static boolean isCancelled(TimerTask task) {
        return UNSAFE.getIntVolatile(task, STATE) == CANCELLED;
    }

    /** For a task of our own, which the JDK's loop is to run once more. */
    static void markScheduled(TimerTask task) {
        UNSAFE.putInt(task, STATE, SCHEDULED);
    }

    static long deadlineMillis(TimerTask task) {
        return UNSAFE.getLong(task, DEADLINE);
    }

    /** Needs the task's lock. */
    static void setDeadlineMillis(TimerTask task, long deadlineMillis) {
        UNSAFE.putLong(task, DEADLINE, deadlineMillis);
    }

    /** Positive for a fixed rate, negative for a fixed delay, 0 for a one-shot. */
    static long periodMillis(TimerTask task) {
        return UNSAFE.getLong(task, PERIOD);
    }

    /** A queue that no thread serves. */
    static Object newQueue() throws InstantiationException {
        Object queue = UNSAFE.allocateInstance(QUEUE_TYPE);
        setHeap(queue, new TimerTask[INITIAL_HEAP_CELLS], 0);
        return queue;
    }

    /** A {@code Timer} that can only queue and purge. Its constructor would start a thread, and use up a thread's id. */
    static Timer timerWithoutThread(Object queue) throws InstantiationException {
        Object thread = UNSAFE.allocateInstance(THREAD_TYPE);
        UNSAFE.putBoolean(thread, OPEN, true);
        Object timer = UNSAFE.allocateInstance(Timer.class);
        UNSAFE.putReference(timer, Fields.offset(Timer.class, "queue", QUEUE_TYPE), queue);
        UNSAFE.putReference(timer, Fields.offset(Timer.class, "thread", THREAD_TYPE), thread);
        return (Timer) timer;
    }
}
