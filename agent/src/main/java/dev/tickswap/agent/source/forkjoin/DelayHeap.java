package dev.tickswap.agent.source.forkjoin;

import dev.tickswap.agent.internals.Members;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A delay thread's heap, in which unused cells are null. The heap and the pool are local variables of that thread, so
 * it is given a task that reads them off its own stack. The task has no pool, and so is counted nowhere.
 */
record DelayHeap(ForkJoinPool pool, List<@Nullable ForkJoinTask<?>> tasks) {
    private static final long PATIENCE_MILLIS = 500;

    /**
     * Null if the delay thread does not answer, as when a callback blocks it.
     *
     * @param copy takes the tasks of one moment, and is made by the caller to spare the delay thread. If they do not fit, the
     *     result is the heap itself, which goes on changing
     */
    static @Nullable DelayHeap of(Thread thread, ForkJoinTask<?>[] copy) {
        FutureTask<DelayHeap> reading = new FutureTask<>(() -> readOwnStack(copy));
        try {
            Constructor<?> task = DelayedTasks.TASK.getConstructor(
                    long.class, long.class, boolean.class, Runnable.class, Callable.class, ForkJoinPool.class);
            task.setAccessible(true);
            Members.method(DelayedTasks.SCHEDULER, "pend", DelayedTasks.TASK)
                    .invoke(thread, task.newInstance(0, 0, true, reading, null, null));
            return reading.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ReflectiveOperationException
                | LinkageError
                | ExecutionException
                | TimeoutException
                | InterruptedException e) {
            reading.cancel(false);
            return null;
        }
    }

    private static DelayHeap readOwnStack(ForkJoinTask<?>[] copy) throws ReflectiveOperationException {
        Class<?> liveFrame = Members.type("java.lang.LiveStackFrame");
        StackWalker walker =
                (StackWalker) Members.method(liveFrame, "getStackWalker").invoke(null);
        StackWalker.StackFrame loop = walker.walk(
                frames -> frames.filter(frame -> frame.getMethodName().equals("loop"))
                        .findFirst()
                        .orElseThrow());
        ForkJoinPool pool = null;
        ForkJoinTask<?>[] heap = null;
        for (Object local : (Object[]) Members.method(liveFrame, "getLocals").invoke(loop)) {
            pool = local instanceof ForkJoinPool found ? found : pool;
            heap = heap == null && local instanceof ForkJoinTask<?>[] found ? found : heap;
        }
        if (heap != null && (heap.length <= copy.length || heap[copy.length] == null)) {
            System.arraycopy(heap, 0, copy, 0, Math.min(heap.length, copy.length));
            heap = copy;
        }
        return new DelayHeap(Objects.requireNonNull(pool), Arrays.asList(Objects.requireNonNull(heap)));
    }
}
