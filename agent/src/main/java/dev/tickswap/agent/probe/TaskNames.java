package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Lambdas;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/*
 * Names a task after the application's code in it. The JDK's and libraries' wrappers are seen through by reading their
 * Runnable, Callable and Method fields, so no library's layout is built in and none of the task's code is run. What is
 * learnt about a class is kept on that class, and goes with its loader.
 */
public final class TaskNames {
    private static final int MAX_WRAPPERS = 8;
    private static final int MAX_NEW_CLASSES = 1_024;

    /** Guarded by its own monitor. */
    private static final List<WeakReference<Class<?>>> NEW_CLASSES = new ArrayList<>();

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return mayBeGuarded() ? privilegedShapeOf(type) : shapeOf(type);
        }
    };

    private static final ClassValue<Map<String, TaskName>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, TaskName> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    /** A class's own name, and its fields that may hold a better one. */
    private static final class Shape {
        final TaskName name;
        final long[] wrapped;
        /** In a wrapper that catches throwables, the field with the task that threw them. */
        volatile long @Nullable [] blamed;

        Shape(TaskName name, Field... wrapped) {
            this.name = name;
            this.wrapped = offsetsOf(wrapped);
        }
    }

    private TaskNames() {}

    /** Takes a task, its class, a {@link TaskName}, or null for a task that has let go of its work. */
    public static TaskName of(@Nullable Object work) {
        return of(work, false);
    }

    /** The task whose throwable a wrapper caught. That may be inside an application's wrapper, where {@link #of} stops. */
    static TaskName toBlame(@Nullable Object work) {
        return of(work, true);
    }

    /** Notes that a wrapper of the application's catches what the task in this field throws. */
    public static void blameWhatItWraps(Class<?> wrapper, Field task) {
        SHAPES.get(wrapper).blamed = offsetsOf(task);
    }

    /** The classes outside the JDK that were first met in a task since the last call. */
    public static List<Class<?>> takeNewClasses() {
        List<Class<?>> classes = new ArrayList<>();
        synchronized (NEW_CLASSES) {
            for (WeakReference<Class<?>> reference : NEW_CLASSES) {
                Class<?> type = reference.get();
                if (type != null) {
                    classes.add(type);
                }
            }
            NEW_CLASSES.clear();
        }
        return classes;
    }

    private static TaskName of(@Nullable Object work, boolean blaming) {
        if (work instanceof TaskName name) {
            return name;
        }
        try {
            return work == null ? TaskName.UNKNOWN : resolve(work, MAX_WRAPPERS, blaming);
        } catch (RuntimeException | LinkageError e) {
            // A security manager, or a wrapper with a field of a missing class. A name is not worth the task.
            return TaskName.UNKNOWN;
        }
    }

    private static TaskName resolve(Object work, int wrappersLeft, boolean blaming) {
        if (work instanceof Method method) {
            Class<?> owner = method.getDeclaringClass();
            return METHODS.get(owner)
                    .computeIfAbsent(
                            method.getName(), name -> new TaskName(owner.getName() + "." + name, CodeOrigin.of(owner)));
        }
        if (work instanceof Class<?> type) {
            return SHAPES.get(type).name;
        }
        Shape shape = SHAPES.get(work.getClass());
        long[] blamed = blaming ? shape.blamed : null;
        TaskName best = shape.name;
        for (long field : blamed == null ? shape.wrapped : blamed) {
            Object inner = Fields.UNSAFE.getReference(work, field);
            if (inner != null && inner != work && wrappersLeft > 0 && !(inner instanceof Thread)) {
                TaskName name = resolve(inner, wrappersLeft - 1, blaming);
                if (name.origin() == CodeOrigin.APPLICATION) {
                    return name;
                }
                if (name.origin().compareTo(best.origin()) >= 0) {
                    best = name;
                }
            }
        }
        return best;
    }

    @SuppressWarnings("removal") // Not called on a JDK that has no security manager.
    private static boolean mayBeGuarded() {
        return Runtime.version().feature() < 24 && System.getSecurityManager() != null;
    }

    /** The application's frames are on the stack, and would deny what the policy grants the agent. */
    @SuppressWarnings("removal")
    private static Shape privilegedShapeOf(Class<?> type) {
        try {
            return java.security.AccessController.doPrivileged((PrivilegedAction<Shape>) () -> shapeOf(type));
        } catch (SecurityException | LinkageError e) {
            return new Shape(new TaskName(type.getName(), CodeOrigin.of(type)));
        }
    }

    private static Shape shapeOf(Class<?> type) {
        CodeOrigin origin = CodeOrigin.of(type);
        if (origin.compareTo(CodeOrigin.JDK) > 0) {
            synchronized (NEW_CLASSES) {
                if (NEW_CLASSES.size() < MAX_NEW_CLASSES) {
                    NEW_CLASSES.add(new WeakReference<>(type));
                }
            }
        }
        boolean wraps = origin != CodeOrigin.APPLICATION;
        String name = type.getName();
        int suffix = name.indexOf("$$Lambda");
        if (suffix > 0 && type.isHidden()) {
            name = name.substring(0, suffix);
            Lambdas.Target target = Lambdas.target(type);
            if (target != null && target.className().equals(name)) {
                name += "." + target.method();
            } else if (target != null) {
                String owner = target.className().substring(target.className().lastIndexOf('.') + 1);
                String reference = owner + "::" + target.method();
                name += " (" + reference + ")";
                wraps |= reference.equals("Runnable::run") || reference.equals("Callable::call");
            }
        }
        return new Shape(new TaskName(name, origin), wraps ? wrappedFields(type) : new Field[0]);
    }

    private static long[] offsetsOf(Field... fields) {
        long[] offsets = new long[fields.length];
        for (int index = 0; index < fields.length; index++) {
            offsets[index] = Fields.UNSAFE.objectFieldOffset(fields[index]);
        }
        return offsets;
    }

    /** The fields in which a class can hold a task. */
    public static Field[] wrappedFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                Class<?> held = field.getType();
                boolean isWork = Runnable.class.isAssignableFrom(held)
                        || Callable.class.isAssignableFrom(held)
                        || held == Method.class;
                if (isWork && !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    fields.add(field);
                }
            }
        }
        return fields.toArray(new Field[0]);
    }
}
