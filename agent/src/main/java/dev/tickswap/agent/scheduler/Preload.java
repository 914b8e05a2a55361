package dev.tickswap.agent.scheduler;

import dev.tickswap.agent.internals.Fields;
import dev.tickswap.agent.internals.Stripes;
import dev.tickswap.agent.probe.LastRuns;
import dev.tickswap.agent.probe.LostReports;
import dev.tickswap.core.engine.NoRoom;
import dev.tickswap.core.store.SeveralEngines;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads in advance what a worker may first need at a bad moment and the self-tests do not reach. Loading a class takes
 * memory, even a class of the JDK that only the agent's loader has not met, and one whose initializer overflows the stack
 * is broken for good.
 */
public final class Preload {
    private static final Class<?>[] SHARED = {
        NoRoom.class,
        SeveralEngines.class,
        LastRuns.class,
        LostReports.class,
        Stripes.class,
        Arrays.class,
        Integer.class,
        InterruptedException.class,
        LockSupport.class,
        Long.class,
        Math.class,
        Objects.class,
        OutOfMemoryError.class,
        VarHandle.class,
        VirtualMachineError.class
    };

    private Preload() {}

    /** Initializes these classes, and those that both swappable sources need. */
    public static void classes(Class<?>... own) {
        for (Class<?>[] types : new Class<?>[][] {SHARED, own}) {
            for (Class<?> type : types) {
                Fields.UNSAFE.ensureClassInitialized(type);
            }
        }
    }
}
