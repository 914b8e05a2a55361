package dev.tickswap.agent.trust.programs;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Does what {@code tickswap swap} does to one scheduler, from inside its JVM and in microseconds. */
public final class Swaps {
    private static final Class<?> OPTIONS = type("core.config.Options");
    private static final Class<?> REGISTRY = type("agent.probe.SchedulerRegistry");
    private static final Method PARSE = method(OPTIONS, "parse");
    private static final Method SETTINGS = method(OPTIONS, "settingsFor");
    private static final Method MIGRATE = method(type("agent.probe.Swappable"), "migrate");
    private static final Method POOL = method(type("agent.source.executor.KnownPools"), "of");
    private static final Method TIMER = method(type("agent.source.timer.WatchedTimer"), "of");
    private static final Object[] KINDS = type("core.config.SchedulerKind").getEnumConstants();

    private Swaps() {}

    /** Sets the options of the schedulers that are made from now on. */
    static void setDefault(String options) {
        call(method(REGISTRY, "setOptions"), call(method(REGISTRY, "current"), null), call(PARSE, null, options));
    }

    /** Returns false if the agent does not know the scheduler. A {@code Timer} needs {@code java.util} to be open. */
    public static boolean swap(Object scheduler, String options) {
        boolean isTimer = scheduler instanceof Timer;
        Object watched = isTimer
                ? call(TIMER, null, read(Timer.class, "queue", scheduler))
                : call(POOL, null, (ScheduledThreadPoolExecutor) scheduler);
        if (watched != null) {
            call(MIGRATE, watched, call(SETTINGS, call(PARSE, null, options), KINDS[isTimer ? 1 : 0], List.of()));
        }
        return watched != null;
    }

    /** Whether an executor's tasks are in an engine of the agent's. */
    public static boolean isOnEngine(ScheduledThreadPoolExecutor pool) {
        return pool.getQueue().iterator().getClass().getName().startsWith("dev.tickswap");
    }

    /** The tick that a recording would show for an executor. */
    static long tickNanos(ScheduledThreadPoolExecutor pool) {
        Object probe = read(type("agent.scheduler.Scheduler"), "probe", call(POOL, null, pool));
        Object settings = call(method(probe.getClass(), "settings"), probe);
        return (Long) call(method(settings.getClass(), "tickNanos"), settings);
    }

    static Object poolOf(ScheduledThreadPoolExecutor executor) {
        return call(POOL, null, executor);
    }

    static Class<?> type(String name) {
        try {
            Class<?> entry = Class.forName("dev.tickswap.agent.AgentLoader");
            return Class.forName("dev.tickswap." + name, true, (ClassLoader) read(entry, "current", null));
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private static Object read(Class<?> type, String name, Object owner) {
        try {
            return field(type, name).get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
        }
    }

    static Field field(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError(name, e);
        }
    }

    static Method method(Class<?> type, String name) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new AssertionError(type + " has no " + name);
    }

    static Object call(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Error error ? error : new AssertionError(e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.getName(), e);
        }
    }
}
