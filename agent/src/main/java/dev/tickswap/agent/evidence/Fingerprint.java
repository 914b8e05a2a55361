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
        try {
            if (work != null && !(work instanceof TaskName) && !(work instanceof Class)) {
                return hash(work, MAX_WRAPPERS);
            }
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            // A closed module, a security manager, or a field of a missing class.
        }
        return ThreadLocalRandom.current().nextLong();
    }

    private static long hash(Object work, int wrappersLeft) throws IllegalAccessException {
        boolean wrapper = CodeOrigin.of(work.getClass()) != CodeOrigin.APPLICATION && wrappersLeft > 0;
        long hash = 0;
        for (Field field : FIELDS.get(work.getClass())) {
            Object value = field.get(work);
            if (wrapper && value instanceof Method method) {
                // A context that is loaded twice makes the bean twice, so the target says nothing.
                return method.hashCode();
            }
            if (wrapper && value != work && isWork(field) && value != null) {
                return hash(value, wrappersLeft - 1);
            }
            boolean plainValue = field.getType().isPrimitive() || value instanceof String;
            hash = (hash + (value != null && plainValue ? value.hashCode() : System.identityHashCode(value)))
                    * 0x9E3779B97F4A7C15L;
        }
        return hash;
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
