package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Members;
import dev.tickswap.core.engine.TimerAccess;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The fields of the executor's own task class. A method that takes a {@code Runnable} needs an instance of it. */
final class Futures {
    static final Class<?> TYPE = Members.type("java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask");
    /** The state of a future whose task threw. The later ones are all cancelled. */
    static final int FAILED = 3;

    private static final long TIME = Fields.offset(TYPE, "time", long.class);
    private static final long SEQUENCE = Fields.offset(TYPE, "sequenceNumber", long.class);
    private static final long PERIOD = Fields.offset(TYPE, "period", long.class);
    private static final long INDEX = Fields.offset(TYPE, "heapIndex", int.class);
    private static final long OUTER = Fields.offset(TYPE, "outerTask", RunnableScheduledFuture.class);
    private static final long EXECUTOR = Fields.offset(TYPE, "this$0", ScheduledThreadPoolExecutor.class);
    private static final long STATE = Fields.offset(FutureTask.class, "state", int.class);
    private static final long CALLABLE = Fields.offset(FutureTask.class, "callable", Callable.class);
    private static final long OUTCOME = Fields.offset(FutureTask.class, "outcome", Object.class);

    private Futures() {}

    /** Whether this is the executor's own task, as opposed to a decorator or any other object. */
    static boolean isPlain(@Nullable Object task) {
        return task != null && task.getClass() == TYPE;
    }

    static long deadline(Runnable task) {
        return UNSAFE.getLong(task, TIME);
    }

    static long sequence(Runnable task) {
        return UNSAFE.getLong(task, SEQUENCE);
    }

    static int position(Runnable task) {
        return UNSAFE.getInt(task, INDEX);
    }

    static void setPosition(Runnable task, int position) {
        UNSAFE.putInt(task, INDEX, position);
    }

    /** The position, for a reader without the queue's lock. */
    static int latestPosition(Runnable task) {
        return UNSAFE.getIntVolatile(task, INDEX);
    }

    /** Marks a task if it is not queued and has no mark yet. Returns its position or mark afterwards. */
    static int mark(Runnable task, int mark) {
        // Not compareAndExchange, which is a native call until the JIT compiler's last tier.
        return UNSAFE.compareAndSetInt(task, INDEX, TimerAccess.NOT_QUEUED, mark) ? mark : latestPosition(task);
    }

    /** Positive for a fixed rate, negative for a fixed delay, 0 for a one-shot. */
    static long period(Runnable task) {
        return UNSAFE.getLong(task, PERIOD);
    }

    /** What stands for the task in the queue: itself or its decorator. */
    static Object outer(Runnable task) {
        return UNSAFE.getReference(task, OUTER);
    }

    static void setOuter(Runnable task, RunnableScheduledFuture<?> outer) {
        UNSAFE.putReference(task, OUTER, outer);
    }

    static ScheduledThreadPoolExecutor executor(Runnable task) {
        return (ScheduledThreadPoolExecutor) UNSAFE.getReference(task, EXECUTOR);
    }

    /** The application's work, or null once the task is done. */
    static @Nullable Object work(Runnable task) {
        return UNSAFE.getReference(task, CALLABLE);
    }

    /** Read from the field, as a subclass's own method would be the application's code. */
    static boolean isCancelled(FutureTask<?> future) {
        return UNSAFE.getIntVolatile(future, STATE) > FAILED;
    }

    static boolean isDone(FutureTask<?> future) {
        return UNSAFE.getIntVolatile(future, STATE) != 0;
    }

    /** Swaps a mark on a cancelled task, in the field for the result that it will never have. */
    static boolean swapMark(Runnable task, @Nullable Object expected, @Nullable Object mark) {
        return UNSAFE.getReferenceVolatile(task, OUTCOME) == expected
                && UNSAFE.compareAndSetReference(task, OUTCOME, expected, mark);
    }
}
