package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Lambdas;
import dev.tickswap.agent.probe.TaskFields.Role;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/*
 * Names a task after the application's code in it. The JDK's and libraries' wrappers are seen through by reading their
 * TaskFields, so none of the task's code is run. A pipeline is followed downstream to its first function of the
 * application's. What is learnt about a class is kept on that class, and goes with its loader.
 */
public final class TaskNames {
    private static final int MAX_WRAPPERS = 8;
    private static final int MAX_STAGES = 32;
    private static final int MAX_NEW_CLASSES = 1_024;
    private static final Field[] NO_FIELDS = {};

    /** Guarded by its own monitor. */
    private static final List<WeakReference<Class<?>>> NEW_CLASSES = new ArrayList<>();

    private static final PerClass<Shape> SHAPES = new PerClass<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return mayBeGuarded() ? privilegedShapeOf(type) : shapeOf(type);
        }
    };

    private static final PerClass<Map<String, TaskName>> METHODS = new PerClass<>() {
        @Override
        protected Map<String, TaskName> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    /** A class's own name, and its fields that may hold a better one. */
    private static final class Shape {
        final TaskName name;
        final long[] wrapped;
        final long[] callbacks;
        final long[] observers;
        /** It is the application's, and wraps nothing. */
        final boolean isPlain;

        /** Some of its objects are in {@link PlaceNames}. */
        volatile boolean placed;

        /** In a wrapper that catches throwables, the field with the task that threw them. */
        volatile long @Nullable [] blamed;

        Shape(TaskName name) {
            this(name, NO_FIELDS, NO_FIELDS, NO_FIELDS);
        }

        Shape(TaskName name, Field[] wrapped, Field[] callbacks, Field[] observers) {
            this.name = name;
            this.wrapped = offsetsOf(wrapped);
            this.callbacks = offsetsOf(callbacks);
            this.observers = offsetsOf(observers);
            this.isPlain = name.origin() == CodeOrigin.APPLICATION
                    && wrapped.length + callbacks.length + observers.length == 0;
        }

        @Nullable
        Object nextStage(Object stage) {
            for (long field : observers) {
                Object next = Fields.UNSAFE.getReference(stage, field);
                if (next != null) {
                    return next;
                }
            }
            return null;
        }
    }

    private TaskNames() {}

    /** Takes a task, its class, a {@link TaskName}, or null for a task that has let go of its work. */
    public static TaskName of(@Nullable Object work) {
        Object task = Fields.withoutAdapter(work);
        Shape shape = task == null ? null : SHAPES.find(task.getClass());
        return shape != null && shape.isPlain && !shape.placed ? shape.name : of(work, false);
    }

    /** As {@link #of}, for a periodic task that the calling thread is scheduling. */
    static TaskName ofNewPeriodic(Object work) {
        TaskName name = of(work);
        if (!name.carries) {
            return name;
        }
        SHAPES.get(work.getClass()).placed = true;
        return PlaceNames.give(work, name);
    }

    /** The last stage that can be seen of the pipeline that this one feeds. */
    public static Object lastStage(Object first) {
        Object stage = first;
        for (int count = 0; count < MAX_STAGES * 2; count++) {
            Object next = SHAPES.get(stage.getClass()).nextStage(stage);
            if (next == null) {
                break;
            }
            stage = next;
        }
        return stage;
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
        TaskName place = shape.placed ? PlaceNames.of(work) : null;
        if (place != null) {
            return place;
        }
        long[] blamed = blaming ? shape.blamed : null;
        TaskName best = shape.name;
        if (wrappersLeft == 0) {
            return best;
        }
        for (long field : blamed == null ? shape.wrapped : blamed) {
            Object inner = Fields.UNSAFE.getReference(work, field);
            boolean isTask = inner instanceof Runnable || inner instanceof Callable || inner instanceof Method;
            // A thread in a wrapper's field is its runner, except in the JDK's adapter, which holds only the task.
            boolean isRunner =
                    inner instanceof Thread && !(work instanceof Callable && shape.name.origin() == CodeOrigin.JDK);
            if (inner != null && isTask && inner != work && !isRunner) {
                TaskName name = resolve(inner, wrappersLeft - 1, blaming);
                if (isBetter(name, shape.name) || (blamed != null && name.origin() == CodeOrigin.APPLICATION)) {
                    return name;
                }
                // Among equals the first field wins, as an inner class's last leads back to its owner.
                if (name.origin().compareTo(best.origin()) >= (best == shape.name ? 0 : 1) && !best.dependency) {
                    best = name;
                }
            }
        }
        TaskName handler = handlerIn(work, shape, shape.name, wrappersLeft, blaming);
        if (handler == null && shape.observers.length > 0 && work instanceof Runnable) {
            handler = handlerDownstream(work, shape, wrappersLeft);
        }
        return handler == null ? best : handler;
    }

    /** Whether a name is the application's, and more surely so than its wrapper's. */
    private static boolean isBetter(TaskName name, TaskName wrapper) {
        return name.origin() == CodeOrigin.APPLICATION && !(name.dependency && wrapper.dependency);
    }

    private static @Nullable TaskName handlerIn(
            Object holder, Shape shape, TaskName wrapper, int wrappersLeft, boolean blaming) {
        for (long field : shape.callbacks) {
            Object inner = Fields.UNSAFE.getReference(holder, field);
            // Callbacks branch more than tasks do, so the search goes less deep.
            TaskName name = inner == null ? TaskName.UNKNOWN : resolve(inner, wrappersLeft / 2, blaming);
            if (isBetter(name, wrapper)) {
                return name;
            }
        }
        return null;
    }

    /** A stage's own {@code Runnable} is for the pipeline's end, and is passed over. */
    private static @Nullable TaskName handlerDownstream(Object source, Shape carrier, int wrappersLeft) {
        Object stage = carrier.nextStage(source);
        for (int count = 0; stage != null && count < MAX_STAGES; count++) {
            Shape shape = SHAPES.get(stage.getClass());
            TaskName name = isBetter(shape.name, carrier.name) && !shape.name.dependency
                    ? shape.name
                    : handlerIn(stage, shape, carrier.name, wrappersLeft, false);
            if (name != null) {
                return name.via(carrier.name);
            }
            stage = shape.nextStage(stage);
        }
        return null;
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
        boolean dependency = origin == CodeOrigin.APPLICATION && Dependencies.contains(type);
        boolean passesOn = false;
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
                passesOn = reference.equals("Runnable::run") || reference.equals("Callable::call");
            }
        }
        TaskName own = new TaskName(name, origin);
        own.dependency = dependency;
        try {
            if (origin == CodeOrigin.APPLICATION && !dependency) {
                return new Shape(own, passesOn ? TaskFields.tasksOf(type) : NO_FIELDS, NO_FIELDS, NO_FIELDS);
            }
            Field[] callbacks = TaskFields.of(type, Role.CALLBACK);
            Field[] observers = TaskFields.of(type, Role.OBSERVER);
            own.carries = observers.length > 0 || (origin == CodeOrigin.LIBRARY && callbacks.length > 0);
            own.dependency &= !passesOn;
            List<Field> tasks = new ArrayList<>(List.of(TaskFields.tasksOf(type)));
            if (Runnable.class.isAssignableFrom(type) || Callable.class.isAssignableFrom(type)) {
                tasks.addAll(List.of(TaskFields.of(type, Role.ANY)));
            }
            return new Shape(own, tasks.toArray(NO_FIELDS), callbacks, observers);
        } catch (LinkageError e) {
            // It has a field of a missing class.
            return new Shape(own);
        }
    }

    private static long[] offsetsOf(Field... fields) {
        long[] offsets = new long[fields.length];
        for (int index = 0; index < fields.length; index++) {
            offsets[index] = Fields.UNSAFE.objectFieldOffset(fields[index]);
        }
        return offsets;
    }
}
