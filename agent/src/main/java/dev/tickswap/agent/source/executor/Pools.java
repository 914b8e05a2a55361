package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an executor and its queue. Its getters will not do: a subclass could override them, and notice. A method
 * that takes a queue needs one for which {@link #condition} is not null.
 */
final class Pools {
    static final Class<?> QUEUE_TYPE =
            Members.type("java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue");
    private static final long QUEUE = Fields.offset(ThreadPoolExecutor.class, "workQueue", BlockingQueue.class);
    private static final long FACTORY = Fields.offset(ThreadPoolExecutor.class, "threadFactory", ThreadFactory.class);
    private static final long CONTROL = Fields.offset(ThreadPoolExecutor.class, "ctl", AtomicInteger.class);
    private static final long REMOVE_ON_CANCEL =
            Fields.offset(ScheduledThreadPoolExecutor.class, "removeOnCancel", boolean.class);
    private static final long LOCK = Fields.offset(QUEUE_TYPE, "lock", ReentrantLock.class);
    private static final long CONDITION = Fields.offset(QUEUE_TYPE, "available", Condition.class);
    private static final long HEAP = Fields.offset(QUEUE_TYPE, "queue", RunnableScheduledFuture[].class);
    private static final long SIZE = Fields.offset(QUEUE_TYPE, "size", int.class);

    private Pools() {}

    @SuppressWarnings("unchecked")
    static BlockingQueue<Runnable> queue(ThreadPoolExecutor executor) {
        return (BlockingQueue<Runnable>) UNSAFE.getReference(executor, QUEUE);
    }

    /** The condition on which the queue's workers wait; null if someone has put another kind of queue in the executor. */
    static @Nullable Object condition(ThreadPoolExecutor executor) {
        Object queue = UNSAFE.getReference(executor, QUEUE);
        return queue != null && queue.getClass() == QUEUE_TYPE ? UNSAFE.getReference(queue, CONDITION) : null;
    }

    static Condition conditionOf(BlockingQueue<?> queue) {
        return (Condition) UNSAFE.getReferenceVolatile(queue, CONDITION);
    }

    /** Sends the idle workers back to ask for a task, as the executor does itself when its size changes. */
    static void interruptIdleWorkers(ThreadPoolExecutor executor) {
        try {
            Members.method(ThreadPoolExecutor.class, "interruptIdleWorkers").invoke(executor);
        } catch (ReflectiveOperationException e) {
            // A thread of the application's own class has refused. It leaves our frames with its next task.
        }
    }

    /** Returns false if another thread was first. */
    static boolean replaceCondition(BlockingQueue<?> queue, Condition present, Condition next) {
        return UNSAFE.compareAndSetReference(queue, CONDITION, present, next);
    }

    static Object threadFactory(ThreadPoolExecutor executor) {
        return UNSAFE.getReferenceVolatile(executor, FACTORY);
    }

    static boolean isShutdown(ThreadPoolExecutor executor) {
        return ((AtomicInteger) UNSAFE.getReference(executor, CONTROL)).get() >= 0;
    }

    static boolean removesOnCancel(ScheduledThreadPoolExecutor executor) {
        return UNSAFE.getBooleanVolatile(executor, REMOVE_ON_CANCEL);
    }

    /** Asks for the one method. Reflection would load the classes that all the others name. */
    static boolean mayOverrideRemove(Class<?> type) {
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
            MethodHandle remove =
                    lookup.findVirtual(type, "remove", MethodType.methodType(boolean.class, Runnable.class));
            return lookup.revealDirect(remove).getDeclaringClass() != ThreadPoolExecutor.class;
        } catch (ReflectiveOperationException | RuntimeException e) {
            return true;
        }
    }

    /** Ends a pool that is shut down and may just have lost its last task. */
    static void tryTerminate(@Nullable ThreadPoolExecutor executor) {
        try {
            if (executor != null && isShutdown(executor)) {
                Members.method(ThreadPoolExecutor.class, "tryTerminate").invoke(executor);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the executor failed to terminate", e);
        }
    }

    static ReentrantLock lock(BlockingQueue<?> queue) {
        return (ReentrantLock) UNSAFE.getReference(queue, LOCK);
    }

    /** The JDK's own heap. Needs the queue's lock. */
    static @Nullable Object[] heap(BlockingQueue<?> queue) {
        return (Object[]) UNSAFE.getReference(queue, HEAP);
    }

    /** The size of the JDK's own heap, which can be read without the lock. */
    static int heapSize(BlockingQueue<?> queue) {
        return UNSAFE.getIntVolatile(queue, SIZE);
    }

    /** Needs the queue's lock. If it throws, call it again: the heap may be half set. */
    static void setHeap(BlockingQueue<?> queue, @Nullable RunnableScheduledFuture<?>[] heap, int size) {
        UNSAFE.putReference(queue, HEAP, heap);
        UNSAFE.putInt(queue, SIZE, size);
    }
}
