package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.CodeOrigin;
import dev.tickswap.agent.probe.TaskName;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells the copies of a task that do the same work from those that each serve a connection or a key of their own. Two
 * are alike if their fields hold the same objects and values. None of the task's code is run.
 */
final class Fingerprint {
    private static final int MAX_WRAPPERS = 8;

    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            return stateOf(type);
        }
    };

    private Fingerprint() {}

    /** Equal for tasks that are alike. One that cannot be read is like no other. */
    static long of(@Nullable Object work) {
        return of(work, true);
    }

    /** Likewise, but without its numbers, in which a retry counts its attempts. */
    static long ofReferences(@Nullable Object work) {
        return of(work, false);
    }

    /** The object inside the JDK's and libraries' wrappers; null if it cannot be read. */
    static @Nullable Object unwrap(@Nullable Object work) {
        try {
            return work == null || work instanceof TaskName || work instanceof Class
                    ? null
                    : unwrap(work, MAX_WRAPPERS);
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            // A closed module, a security manager, or a field of a missing class.
            return null;
        }
    }

    /** The JVM makes just one object of a lambda that captures nothing, however often it is evaluated. */
    static boolean isSharedLambda(Object task) {
        return task.getClass().isHidden() && FIELDS.get(task.getClass()).length == 0;
    }

    private static long of(@Nullable Object work, boolean withNumbers) {
        Object task = unwrap(work);
        try {
            if (task != null) {
                return hash(task, withNumbers);
            }
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            // As in unwrap.
        }
        return ThreadLocalRandom.current().nextLong();
    }

    private static Object unwrap(Object work, int wrappersLeft) throws IllegalAccessException {
        if (isWrapper(work) && wrappersLeft > 0) {
            for (Field field : FIELDS.get(work.getClass())) {
                Object value = isWork(field) ? field.get(work) : null;
                if (value != null && value != work) {
                    return unwrap(value, wrappersLeft - 1);
                }
            }
        }
        return work;
    }

    private static long hash(Object work, boolean withNumbers) throws IllegalAccessException {
        long hash = 0;
        for (Field field : FIELDS.get(work.getClass())) {
            Object value = withNumbers || !field.getType().isPrimitive() ? field.get(work) : null;
            if (isWrapper(work) && value instanceof Method method) {
                // A context that is loaded twice makes the bean twice, so the target says nothing.
                return method.hashCode();
            }

            boolean plainValue = field.getType().isPrimitive() || value instanceof String;
            hash = (hash + (value != null && plainValue ? value.hashCode() : System.identityHashCode(value)))
                    * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    private static boolean isWrapper(Object work) {
        return CodeOrigin.of(work.getClass()) != CodeOrigin.APPLICATION;
    }

    private static boolean isWork(Field field) {
        return field.getType() == Runnable.class || field.getType() == Callable.class;
    }

    /** Without the fields that it inherits from the JDK, such as a TimerTask's deadline. */
    private static Field[] stateOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        Class<?> owner = type;
        do {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
            owner = owner.getSuperclass();
        } while (owner != null && CodeOrigin.of(owner) != CodeOrigin.JDK);
        return fields.toArray(new Field[0]);
    }
}
