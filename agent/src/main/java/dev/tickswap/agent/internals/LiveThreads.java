package dev.tickswap.agent.internals;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the schedulers that are older than the agent through their threads. */
public final class LiveThreads {
    /** Stacks taken in one pause of the JVM. */
    private static final int STACKS_PER_PAUSE = 512;

    private static final int MAX_WRAPPERS = 6;

    private record Held(Field field, Object value) {}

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

    /** From JDK 25 on it is the delay thread of the carriers' pool, which a carrier starts in its own group. */
    public static boolean wakesVirtualThreads(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return thread.getName().equals("VirtualThread-unparker")
                || (thread.getClass().getName().equals("java.util.concurrent.DelayScheduler")
                        && group != null
                        && group.getName().equals("CarrierThreads"));
    }

    /** The executor that a platform thread works for, however its factory has wrapped the worker; else null. */
    public static @Nullable ThreadPoolExecutor poolOf(Thread thread) {
        Object worker = workerIn(taskOf(thread), thread, MAX_WRAPPERS);
        worker = worker == null ? workerIn(thread, thread, MAX_WRAPPERS) : worker;
        return worker == null ? null : (ThreadPoolExecutor) fieldOf(worker, "this$0");
    }

    /**
     * The objects of a class, or of its subclasses, that live threads work for. It looks in the fields of each thread and of its
     * task, and on through further tasks and their outer objects.
     *
     * @param classEnd how the class's name ends, so that a relocated copy matches too
     */
    public static Set<Object> ownersOf(String classEnd) {
        Set<Object> owners = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Object> searched = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> level = new ArrayList<>();
        for (Thread thread : all()) {
            Collections.addAll(level, thread, Objects.requireNonNullElse(taskOf(thread), thread));
        }
        for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
            List<Object> next = new ArrayList<>();
            for (Object holder : level) {
                if (searched.add(holder)) {
                    for (Held held : heldBy(holder)) {
                        if (isA(held.value.getClass(), classEnd)) {
                            owners.add(held.value);
                        } else if (held.value instanceof Runnable
                                || held.field.getName().equals("this$0")) {
                            next.add(held.value);
                        }
                    }
                }
            }
            level = next;
        }
        return owners;
    }

    private static boolean isA(@Nullable Class<?> type, String classEnd) {
        return type != null && (type.getName().endsWith(classEnd) || isA(type.getSuperclass(), classEnd));
    }

    /** What its instance fields refer to, apart from threads. */
    private static List<Held> heldBy(Object holder) {
        List<Held> all = new ArrayList<>();
        try {
            for (Class<?> type = holder.getClass(); type != null && type != Thread.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    Object held = field.getType().isPrimitive() || Modifier.isStatic(field.getModifiers())
                            ? null
                            : Fields.UNSAFE.getReference(holder, Fields.UNSAFE.objectFieldOffset(field));
                    if (held != null && !(held instanceof Thread)) {
                        all.add(new Held(field, held));
                    }
                }
            }
        } catch (LinkageError | SecurityException e) {
            // It has a field of a missing class. Its scheduler is found when that is next used.
        }
        return all;
    }

    private static @Nullable Object workerIn(@Nullable Object wrapper, Thread thread, int wrappersLeft) {
        if (wrapper == null || wrappersLeft == 0) {
            return null;
        } else if (wrapper.getClass().getName().equals("java.util.concurrent.ThreadPoolExecutor$Worker")) {
            return fieldOf(wrapper, "thread") == thread ? wrapper : null;
        }
        for (Held held : heldBy(wrapper)) {
            Class<?> type = held.field.getType();
            boolean mayWrap = type == Object.class || type == Callable.class || Runnable.class.isAssignableFrom(type);
            Object worker = mayWrap ? workerIn(held.value, thread, wrappersLeft - 1) : null;
            if (worker != null) {
                return worker;
            }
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
