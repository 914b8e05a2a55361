package dev.tickswap.agent.internals;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the schedulers that are older than the agent through their threads. */
public final class LiveThreads {
    /** Stacks taken in one pause of the JVM. */
    private static final int STACKS_PER_PAUSE = 512;

    private static final int MAX_WRAPPERS = 6;

    private LiveThreads() {}

    /** Every live platform thread. */
    public static List<Thread> all() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2 + 16];
        return Arrays.asList(threads).subList(0, root.enumerate(threads));
    }

    /** Takes the stacks of platform threads. {@code getStackTrace} would pause the JVM once for each. */
    public static void forEachStack(Collection<Thread> threads, BiConsumer<Thread, StackTraceElement[]> action) {
        Thread[] all = threads.toArray(new Thread[0]);
        for (int start = 0; start < all.length; start += STACKS_PER_PAUSE) {
            Thread[] batch = Arrays.copyOfRange(all, start, Math.min(all.length, start + STACKS_PER_PAUSE));
            @Nullable StackTraceElement[][] stacks = stacksOf(batch);
            for (int index = 0; index < batch.length; index++) {
                action.accept(batch[index], Objects.requireNonNullElse(stacks[index], new StackTraceElement[0]));
            }
        }
    }

    /** A thread that has ended has null. */
    private static @Nullable StackTraceElement[][] stacksOf(Thread[] threads) {
        try {
            return (StackTraceElement[][])
                    Members.method(Thread.class, "dumpThreads", Thread[].class).invoke(null, (Object) threads);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the threads' stacks could not be taken", e);
        }
    }

    /** The executor that a platform thread works for, however its factory has wrapped the worker; else null. */
    public static @Nullable ThreadPoolExecutor poolOf(Thread thread) {
        Object worker = workerIn(taskOf(thread), thread, MAX_WRAPPERS);
        worker = worker == null ? workerIn(thread, thread, MAX_WRAPPERS) : worker;
        return worker == null ? null : (ThreadPoolExecutor) fieldOf(worker, "this$0");
    }

    private static @Nullable Object workerIn(@Nullable Object wrapper, Thread thread, int wrappersLeft) {
        if (wrapper == null || wrappersLeft == 0) {
            return null;
        } else if (wrapper.getClass().getName().equals("java.util.concurrent.ThreadPoolExecutor$Worker")) {
            return fieldOf(wrapper, "thread") == thread ? wrapper : null;
        }
        try {
            for (Class<?> type = wrapper.getClass();
                    type != null && type != Thread.class;
                    type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    Class<?> held = field.getType();
                    boolean isWork =
                            held == Object.class || held == Callable.class || Runnable.class.isAssignableFrom(held);
                    Object inner = isWork && !Modifier.isStatic(field.getModifiers())
                            ? Fields.UNSAFE.getReference(wrapper, Fields.UNSAFE.objectFieldOffset(field))
                            : null;
                    Object worker = inner instanceof Thread ? null : workerIn(inner, thread, wrappersLeft - 1);
                    if (worker != null) {
                        return worker;
                    }
                }
            }
        } catch (LinkageError | SecurityException e) {
            // It has a field of a missing class. Its pool is found when that is next used.
        }
        return null;
    }

    private static @Nullable Object fieldOf(Object owner, String name) {
        return Fields.UNSAFE.getReference(owner, Fields.offset(owner.getClass(), name, Object.class));
    }

    /** The task that a platform thread was made with. */
    private static @Nullable Object taskOf(Thread thread) {
        if (Runtime.version().feature() < 19) {
            return Fields.UNSAFE.getReference(thread, Fields.offset(Thread.class, "target", Runnable.class));
        }
        Object holder = Fields.UNSAFE.getReference(thread, Fields.offset(Thread.class, "holder", Object.class));
        return holder == null
                ? null
                : Fields.UNSAFE.getReference(holder, Fields.offset(holder.getClass(), "task", Runnable.class));
    }
}
