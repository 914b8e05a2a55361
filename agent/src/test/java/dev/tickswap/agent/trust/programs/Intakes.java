package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Swaps.call;
import static dev.tickswap.agent.trust.programs.Swaps.field;
import static dev.tickswap.agent.trust.programs.Swaps.method;
import static dev.tickswap.agent.trust.programs.Swaps.type;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Opens a pool's intake as a wait for its lock would, which a short test is too unlikely to meet. */
final class Intakes {
    private static final Class<?> POOL = type("agent.source.executor.Pool");
    private static final Class<?> LOCK = type("agent.source.executor.QueueLock");
    private static final Class<?> INTAKE = type("agent.source.executor.Intake");
    private static final Field POOLS_LOCK = field(POOL, "lock");
    private static final Field POOLS_INTAKE = field(POOL, "intake");
    private static final Field STORE = field(type("agent.scheduler.Scheduler"), "store");
    private static final Field OWNER = field(LOCK, "owner");
    private static final Method ACQUIRE = method(LOCK, "acquire");
    private static final Method OPEN = method(INTAKE, "open");
    private static final Method IS_OPEN = method(INTAKE, "isOpen");

    private Intakes() {}

    /** Returns whether it opened: it does not on the JDK's queue, during a move, or while no worker has a plan. */
    static boolean open(ScheduledThreadPoolExecutor executor) {
        Object pool = Swaps.poolOf(executor);
        try {
            Object lock = POOLS_LOCK.get(pool);
            Object intake = POOLS_INTAKE.get(pool);
            Object before = call(ACQUIRE, lock, (Object) null);
            try {
                if (STORE.get(pool) != null) {
                    call(OPEN, intake, STORE.get(pool));
                }
                return (Boolean) call(IS_OPEN, intake);
            } finally {
                OWNER.set(lock, before);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    static boolean isOpen(ScheduledThreadPoolExecutor executor) throws IllegalAccessException {
        return (Boolean) call(IS_OPEN, POOLS_INTAKE.get(Swaps.poolOf(executor)));
    }
}
