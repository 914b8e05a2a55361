package dev.tickswap.agent.internals;

import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The fields of an executor and its queue. Its getters will not do: a subclass could override them, and notice. */
public final class Pools {
    private static final Class<?> QUEUE_TYPE =
            Members.type("java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue");
    private static final VarHandle QUEUE = Members.field(ThreadPoolExecutor.class, "workQueue");
    private static final VarHandle FACTORY = Members.field(ThreadPoolExecutor.class, "threadFactory");
    private static final VarHandle CONTROL = Members.field(ThreadPoolExecutor.class, "ctl");
    private static final VarHandle REMOVE_ON_CANCEL =
            Members.field(ScheduledThreadPoolExecutor.class, "removeOnCancel");
    private static final VarHandle LOCK = Members.field(QUEUE_TYPE, "lock");
    private static final VarHandle HEAP = Members.field(QUEUE_TYPE, "queue");
    private static final VarHandle SIZE = Members.field(QUEUE_TYPE, "size");
    private static final Method TRY_TERMINATE = Members.method(ThreadPoolExecutor.class, "tryTerminate");

    private Pools() {}

    @SuppressWarnings("unchecked")
    public static BlockingQueue<Runnable> queue(ThreadPoolExecutor executor) {
        return (BlockingQueue<Runnable>) QUEUE.get(executor);
    }

    public static ThreadFactory threadFactory(ThreadPoolExecutor executor) {
        return (ThreadFactory) FACTORY.getVolatile(executor);
    }

    public static boolean isShutdown(ThreadPoolExecutor executor) {
        return ((AtomicInteger) CONTROL.get(executor)).get() >= 0;
    }

    public static boolean removesOnCancel(ScheduledThreadPoolExecutor executor) {
        return (boolean) REMOVE_ON_CANCEL.getVolatile(executor);
    }

    /** Ends a pool that is shut down and has just lost its last task. */
    public static void tryTerminate(ThreadPoolExecutor executor) {
        try {
            TRY_TERMINATE.invoke(executor);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the executor failed to terminate", e);
        }
    }

    /** Null if someone has put another kind of queue in the executor. */
    public static @Nullable ReentrantLock lock(BlockingQueue<?> queue) {
        return queue.getClass() == QUEUE_TYPE ? (ReentrantLock) LOCK.get(queue) : null;
    }

    /** The JDK's own heap. Needs the queue's lock. */
    public static @Nullable Object[] heap(BlockingQueue<?> queue) {
        return (Object[]) HEAP.get(queue);
    }

    /** The size of the JDK's own heap, read without the lock. */
    public static int heapSize(BlockingQueue<?> queue) {
        return (int) SIZE.getOpaque(queue);
    }
}
