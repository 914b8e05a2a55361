package dev.tickswap.agent.probe;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The fields in which a wrapper can hold the application's code. They are told by the shapes of their declared types, so no
 * framework's layout is built in. A field of any other type, such as a context or an executor, leads to code that has
 * nothing to do with the timer.
 */
public final class TaskFields {
    /** More make a service, such as a future or a connection. */
    private static final int MAX_METHODS = 8;

    /** In a field's name, these mark a callback that is not for the timer's ticks. */
    private static final List<String> OCCASIONS = List.of(
            "error",
            "exception",
            "fail",
            "subscri",
            "onrequest",
            "cancel",
            "complet",
            "terminat",
            "finally",
            "drop",
            "overflow");

    /** The usual names of the next stage, where a stage has several observers. An inner stage reports to its parent. */
    private static final List<String> DOWNSTREAM = List.of("parent", "actual", "downstream");

    /** What a field can hold. */
    enum Role {
        /** A {@code Runnable}, a {@code Callable} or a {@code Method}. */
        TASK,
        /** Anything, which may turn out to be a task. */
        ANY,
        /** Any other function that does work, such as Vert.x's {@code Handler}, or an object that hands those out. */
        CALLBACK,
        /** The next stage of a pipeline, which is told of values and of an error. */
        OBSERVER
    }

    private TaskFields() {}

    /** The fields in which a class can hold a task. */
    public static Field[] tasksOf(Class<?> type) {
        return of(type, Role.TASK);
    }

    /** In the order of their declaration, or else the one observer that is named as the way downstream. */
    static Field[] of(Class<?> type, Role role) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && has(field, role)
                        && (CodeOrigin.of(owner) != CodeOrigin.JDK || field.trySetAccessible())) {
                    fields.add(field);
                }
            }
        }
        for (String name : role == Role.OBSERVER ? DOWNSTREAM : List.<String>of()) {
            for (Field field : fields) {
                if (field.getName().equals(name)) {
                    return new Field[] {field};
                }
            }
        }
        return fields.toArray(new Field[0]);
    }

    private static boolean has(Field field, Role role) {
        Class<?> held = field.getType();
        boolean isTask =
                Runnable.class.isAssignableFrom(held) || Callable.class.isAssignableFrom(held) || held == Method.class;
        if (isTask || role == Role.TASK) {
            return isTask && role == Role.TASK;
        }
        if (role == Role.ANY) {
            return held == Object.class && CodeOrigin.of(field.getDeclaringClass()) != CodeOrigin.JDK;
        }
        try {
            return role == Role.OBSERVER
                    ? isObserver(held)
                    : (isCallback(held) || givesCallbacks(held)) && !isForAnOccasion(field);
        } catch (RuntimeException | LinkageError e) {
            // Its type names a class that is missing, so it is not in use.
            return false;
        }
    }

    private static boolean isForAnOccasion(Field field) {
        String name = field.getName().toLowerCase(Locale.ROOT);
        for (String occasion : OCCASIONS) {
            if (name.contains(occasion)) {
                return true;
            }
        }
        return false;
    }

    /** A condition does no work, and neither does an error's handler or a service that is given the work. */
    private static boolean isCallback(Class<?> type) {
        Method method = onlyMethodOf(type);
        if (method == null || type == Comparator.class || type == Comparable.class || type == Iterable.class) {
            return false;
        }
        for (Class<?> parameter : method.getParameterTypes()) {
            if (parameter == Runnable.class || isObserver(parameter)) {
                return false;
            }
        }
        boolean closes = method.getParameterCount() == 0
                && method.getReturnType() == void.class
                && !method.getName().equals("run");
        return !closes
                && !takesError(method)
                && (method.getReturnType() == void.class
                        || !method.getReturnType().isPrimitive());
    }

    /** As the operator behind Reactor's {@code doOnNext} does. */
    private static boolean givesCallbacks(Class<?> type) {
        int callbacks = 0;
        List<Method> methods = abstractMethodsOf(type);
        for (Method method : methods) {
            callbacks += method.getParameterCount() == 0 && isCallback(method.getReturnType()) ? 1 : 0;
        }
        return callbacks > 1 && 2 * callbacks > methods.size();
    }

    private static boolean isObserver(@Nullable Class<?> type) {
        if (type == null) {
            return false;
        }
        List<Method> methods = abstractMethodsOf(type);
        for (Method method : methods) {
            if (takesError(method) && methods.size() > 1 && methods.size() <= MAX_METHODS) {
                return true;
            }
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (isObserver(implemented)) {
                return true;
            }
        }
        return isObserver(type.getSuperclass());
    }

    private static boolean takesError(Method method) {
        return method.getParameterCount() == 1
                && method.getReturnType() == void.class
                && method.getParameterTypes()[0] == Throwable.class;
    }

    private static @Nullable Method onlyMethodOf(Class<?> type) {
        List<Method> methods = abstractMethodsOf(type);
        return methods.size() == 1 ? methods.get(0) : null;
    }

    /** None for a class. */
    private static List<Method> abstractMethodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Method method : type.isInterface() ? type.getMethods() : new Method[0]) {
            if (Modifier.isAbstract(method.getModifiers())) {
                methods.add(method);
            }
        }
        return methods;
    }
}
