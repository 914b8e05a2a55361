package dev.tickswap.agent.source.executor;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

import dev.tickswap.agent.probe.PerClass;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What is known about one class of task that is not the executor's own. It is learnt without calling any of its code. */
final class Wrappers {
    private static final PerClass<Wrappers> BY_CLASS = new PerClass<>() {
        @Override
        protected Wrappers computeValue(Class<?> type) {
            return new Wrappers(type);
        }
    };

    final Ordering withInner;
    final Ordering withoutInner;

    private long @Nullable [] taskFields;

    private Wrappers(Class<?> type) {
        this.withInner = Ordering.of(type, true);
        this.withoutInner = Ordering.of(type, false);
    }

    static Wrappers of(Object task) {
        return BY_CLASS.get(task.getClass());
    }

    /** The one task of the JDK's that a wrapper holds in a field, for a wrapper whose making no hook saw. */
    @Nullable
    Runnable findInner(Object wrapper) {
        if (taskFields == null) {
            taskFields = taskFields(wrapper.getClass());
        }
        Object inner = null;
        for (long field : taskFields) {
            Object value = UNSAFE.getReference(wrapper, field);
            if (Futures.isPlain(value)) {
                if (inner != null && inner != value) {
                    return null;
                }
                inner = value;
            }
        }
        return (Runnable) inner;
    }

    private static long[] taskFields(Class<?> type) {
        long[] offsets = new long[0];
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.getType().isAssignableFrom(Futures.TYPE)) {
                    offsets = Arrays.copyOf(offsets, offsets.length + 1);
                    offsets[offsets.length - 1] = UNSAFE.objectFieldOffset(field);
                }
            }
        }
        return offsets;
    }
}
