package dev.tickswap.agent.internals;

import dev.tickswap.agent.engine.TimerAccess;
import java.lang.invoke.VarHandle;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The fields of the executor's own task class. Every method but {@link #isPlain} needs an instance of it. */
public final class Futures implements TimerAccess<Runnable> {
    public static final Futures ACCESS = new Futures();

    private static final Class<?> TYPE =
            Members.type("java.util.concurrent.ScheduledThreadPoolExecutor$ScheduledFutureTask");
    private static final VarHandle TIME = Members.field(TYPE, "time");
    private static final VarHandle SEQUENCE = Members.field(TYPE, "sequenceNumber");
    private static final VarHandle PERIOD = Members.field(TYPE, "period");
    private static final VarHandle INDEX = Members.field(TYPE, "heapIndex");
    private static final VarHandle OUTER = Members.field(TYPE, "outerTask");
    private static final VarHandle EXECUTOR = Members.field(TYPE, "this$0");
    private static final VarHandle CALLABLE = Members.field(FutureTask.class, "callable");
    private static final VarHandle OUTCOME = Members.field(FutureTask.class, "outcome");

    private Futures() {}

    /** Whether this is the executor's own task, as opposed to a decorator or any other object. */
    public static boolean isPlain(@Nullable Object task) {
        return task != null && task.getClass() == TYPE;
    }

    @Override
    public long deadline(Runnable task) {
        return (long) TIME.get(task);
    }

    @Override
    public long sequence(Runnable task) {
        return (long) SEQUENCE.get(task);
    }

    @Override
    public int position(Runnable task) {
        return (int) INDEX.get(task);
    }

    @Override
    public void setPosition(Runnable task, int position) {
        INDEX.set(task, position);
    }

    /** The position, for a reader without the queue's lock. */
    public static int latestPosition(Runnable task) {
        return (int) INDEX.getVolatile(task);
    }

    /** Sets the position if it is {@code expected}, and returns what it was. */
    public static int exchangePosition(Runnable task, int expected, int position) {
        return (int) INDEX.compareAndExchange(task, expected, position);
    }

    /** Positive for a fixed rate, negative for a fixed delay, 0 for a one-shot. */
    public static long period(Runnable task) {
        return (long) PERIOD.get(task);
    }

    /** What stands for the task in the queue: itself or its decorator. */
    public static RunnableScheduledFuture<?> outer(Runnable task) {
        return (RunnableScheduledFuture<?>) OUTER.get(task);
    }

    public static void setOuter(Runnable task, RunnableScheduledFuture<?> outer) {
        OUTER.set(task, outer);
    }

    public static ScheduledThreadPoolExecutor executor(Runnable task) {
        return (ScheduledThreadPoolExecutor) EXECUTOR.get(task);
    }

    /** The application's work, or null once the task is done. */
    public static @Nullable Object work(Runnable task) {
        return (Object) CALLABLE.get(task);
    }

    /** Swaps a mark on a cancelled task, in the field for the result that it will never have. */
    public static boolean swapMark(Runnable task, @Nullable Object expected, @Nullable Object mark) {
        return (Object) OUTCOME.getVolatile(task) == expected && OUTCOME.compareAndSet(task, expected, mark);
    }
}
