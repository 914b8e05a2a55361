package dev.tickswap.agent.source.forkjoin;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Members;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's private fields of a delayed task, of its pool and of the pool's delay thread. Nothing else here may be used
 * unless {@link #LAYOUT_KNOWN}, and every task must be a {@code ScheduledForkJoinTask}.
 *
 * <p>A class that is loaded cannot gain a field, and a table of tasks would cost more than the timer. So the agent keeps
 * its two notes in room that the task has to spare: an unused bit of its status, and the negative values of its index in
 * the heap, which all mean "not in the heap" to the JDK.
 */
final class DelayedTasks {
    /** In the status of a task that has begun to run. Only one-shots get it. */
    static final int STARTED = 1 << 19;

    static final Class<?> TASK = Members.type(ForkJoinPlan.TASK.replace('/', '.'));
    static final Class<?> SCHEDULER = Members.type(ForkJoinPlan.SCHEDULER.replace('/', '.'));

    private static final long STATUS = offset(ForkJoinTask.class, "status", int.class);
    private static final long POOL = offset(TASK, "pool", ForkJoinPool.class);
    private static final long RUNNABLE = offset(TASK, "runnable", Runnable.class);
    private static final long CALLABLE = offset(TASK, "callable", Callable.class);
    private static final long WHEN = offset(TASK, "when", long.class);
    private static final long NEXT_DELAY = offset(TASK, "nextDelay", long.class);
    private static final long HEAP_INDEX = offset(TASK, "heapIndex", int.class);
    private static final long NEXT_PENDING = offset(TASK, "nextPending", TASK);
    private static final long PENDING = offset(SCHEDULER, "pending", TASK);
    private static final long RESTING_SIZE = offset(SCHEDULER, "restingSize", int.class);
    private static final long DELAY_THREAD = offset(ForkJoinPool.class, "delayScheduler", SCHEDULER);
    private static final long POOL_NAME = offset(ForkJoinPool.class, "poolName", String.class);
    private static final long RUN_STATE = offset(ForkJoinPool.class, "runState", long.class);

    private static final long STOP = constant(ForkJoinPool.class, "STOP");
    private static final long SHUTDOWN = constant(ForkJoinPool.class, "SHUTDOWN");
    private static final long CLOCK_OFFSET = constant(SCHEDULER, "nanoTimeOffset");

    static final boolean LAYOUT_KNOWN = hasSpareBit() && Unseen.whyMissing(SchedulerKind.FORK_JOIN) == null;

    /** With the 31 bits of a hash, an id stays within what a reader of JSON holds exactly. */
    private static final int ID_TIME_BITS = 22;

    private DelayedTasks() {}

    static boolean isDone(ForkJoinTask<?> task) {
        return UNSAFE.getIntVolatile(task, STATUS) < 0;
    }

    /** Whether it is still to run: for the first time or, if it is periodic, again. */
    static boolean isWaiting(ForkJoinTask<?> task) {
        int status = UNSAFE.getIntVolatile(task, STATUS);
        return status >= 0 && (status & STARTED) == 0;
    }

    /** Returns the status from before. A cancel changes the same word, so exactly one of the two comes first. */
    static int markStarted(ForkJoinTask<?> task) {
        return UNSAFE.getAndBitwiseOrInt(task, STATUS, STARTED);
    }

    static @Nullable ForkJoinPool pool(ForkJoinTask<?> task) {
        return (ForkJoinPool) UNSAFE.getReference(task, POOL);
    }

    /** Null once the task has let go of it. */
    static @Nullable Object work(ForkJoinTask<?> task) {
        Object runnable = UNSAFE.getReference(task, RUNNABLE);
        return runnable != null ? runnable : UNSAFE.getReference(task, CALLABLE);
    }

    /** Positive for a fixed rate, negative for a fixed delay, 0 for a one-shot. */
    static long period(ForkJoinTask<?> task) {
        return UNSAFE.getLong(task, NEXT_DELAY);
    }

    /** Negative before the deadline. */
    static long overdueNanos(ForkJoinTask<?> task, long nowNanos) {
        return nowNanos + CLOCK_OFFSET - UNSAFE.getLong(task, WHEN);
    }

    /** Tasks have no id, so it is made of what never changes in one. An object's first hash is slow. */
    static long id(ForkJoinTask<?> task) {
        return (long) System.identityHashCode(task) << ID_TIME_BITS | roughId(task);
    }

    /** The id without its hash, for a run that has no other events to be matched with. */
    static long roughId(ForkJoinTask<?> task) {
        long period = period(task);
        return (period != 0 ? period : UNSAFE.getLong(task, WHEN)) & ((1L << ID_TIME_BITS) - 1);
    }

    /** Notes how overdue a task is as it leaves the heap for the pool's workers. */
    static void markRelayed(ForkJoinTask<?> task, long overdueNanos) {
        long micros = Math.min(Math.max(0, overdueNanos) / 1_000, Integer.MAX_VALUE - 2);
        UNSAFE.putInt(task, HEAP_INDEX, (int) (-2 - micros));
    }

    /** The part of a task's skew since {@link #markRelayed}; 0 without that. */
    static long sinceRelayNanos(ForkJoinTask<?> task, long skewNanos) {
        int index = UNSAFE.getInt(task, HEAP_INDEX);
        return index > -2 ? 0 : Math.max(0, skewNanos - (-2L - index) * 1_000);
    }

    /** Null before the pool's first delayed task. */
    static @Nullable Thread delayThread(ForkJoinPool pool) {
        return (Thread) UNSAFE.getReferenceVolatile(pool, DELAY_THREAD);
    }

    /** The newest of the tasks that the delay thread has yet to take into its heap. */
    static @Nullable ForkJoinTask<?> firstIncoming(ForkJoinPool pool) {
        Thread thread = delayThread(pool);
        return thread == null ? null : (ForkJoinTask<?>) UNSAFE.getReferenceVolatile(thread, PENDING);
    }

    static @Nullable ForkJoinTask<?> nextIncoming(ForkJoinTask<?> task) {
        return (ForkJoinTask<?>) UNSAFE.getReferenceVolatile(task, NEXT_PENDING);
    }

    /** The size of the heap when the delay thread last rested. */
    static int restingSize(ForkJoinPool pool) {
        Thread thread = delayThread(pool);
        return thread == null ? 0 : UNSAFE.getIntVolatile(thread, RESTING_SIZE);
    }

    static String name(ForkJoinPool pool) {
        return (String) UNSAFE.getReference(pool, POOL_NAME);
    }

    static boolean isShutdown(ForkJoinPool pool) {
        return (UNSAFE.getLongVolatile(pool, RUN_STATE) & SHUTDOWN) != 0;
    }

    /** After {@code shutdownNow}, or once a pool that was shut down has no work left. */
    static boolean isStopping(ForkJoinPool pool) {
        return (UNSAFE.getLongVolatile(pool, RUN_STATE) & STOP) != 0;
    }

    private static long offset(Class<?> owner, String name, Class<?> type) {
        try {
            return Fields.offset(owner, name, type);
        } catch (LinkageError | RuntimeException e) {
            Unseen.sourceFailed(SchedulerKind.FORK_JOIN, String.valueOf(e.getMessage()));
            return -1;
        }
    }

    private static long constant(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field.getLong(null);
        } catch (ReflectiveOperationException | RuntimeException e) {
            Unseen.sourceFailed(SchedulerKind.FORK_JOIN, "cannot read " + owner.getName() + "." + name);
            return 0;
        }
    }

    /** Whether none of the JDK's masks for the status has {@link #STARTED}. */
    private static boolean hasSpareBit() {
        for (Field field : ForkJoinTask.class.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())
                    && field.getType() == int.class
                    && (constant(ForkJoinTask.class, field.getName()) & STARTED) != 0) {
                Unseen.sourceFailed(SchedulerKind.FORK_JOIN, "a task's status has no bit to spare");
                return false;
            }
        }
        return true;
    }
}
