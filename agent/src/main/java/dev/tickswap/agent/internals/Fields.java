package dev.tickswap.agent.internals;

import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the JDK's private fields by offset. A {@code VarHandle} links at its first use, which fails on a full heap or a
 * deep stack, and costs the interpreter many frames. Nothing checks the object's class here, so every caller must.
 */
public final class Fields {
    public static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private static final long THREAD_ID = offset(Thread.class, "tid", long.class);
    private static final Class<?> ADAPTER = Members.type("java.util.concurrent.Executors$RunnableAdapter");
    private static final long ADAPTED = offset(ADAPTER, "task", Runnable.class);

    private Fields() {}

    /** The offset of an instance field. One that is missing or is no {@code type} is a {@link LinkageError}. */
    public static long offset(Class<?> owner, String name, Class<?> type) {
        try {
            Field field = owner.getDeclaredField(name);
            if (type.isAssignableFrom(field.getType())) {
                return UNSAFE.objectFieldOffset(field);
            }
            throw new NoSuchFieldException("it is a " + field.getType().getName());
        } catch (NoSuchFieldException e) {
            throw new LinkageError("this JDK has no field " + owner.getName() + "." + name, e);
        }
    }

    /** The calling thread's id, which is never 0. A thread's own {@code getId} could be the application's code. */
    public static long threadId() {
        return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    }

    public static long threadId(Thread thread) {
        return UNSAFE.getLong(thread, THREAD_ID);
    }

    /** The {@code Runnable} inside the adapter that an executor puts around one, and any other object as it is. */
    public static @Nullable Object withoutAdapter(@Nullable Object work) {
        return work != null && work.getClass() == ADAPTER ? UNSAFE.getReference(work, ADAPTED) : work;
    }
}
