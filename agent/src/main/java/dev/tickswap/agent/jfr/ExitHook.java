package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.AgentThreads;
import dev.tickswap.agent.internals.Members;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps our recordings running until the application's shutdown hooks have ended, since frameworks close there.
 *
 * <p>JFR's own hook runs beside them and ends every recording at once. So this one takes its place, and starts it last.
 * A hook may hang until the JVM is killed, or halt the JVM. Therefore the application's recordings are written at once,
 * as without us, and so is what we have so far. That takes new chunks, so it is left out without room for them.
 */
public final class ExitHook {
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    /** Ends the wait for a hook that waits for ours. */
    private static final long LONGEST_NANOS = TimeUnit.MINUTES.toNanos(2);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final BooleanSupplier canCut;
    private final Runnable saveSoFar;
    private final Runnable end;
    private final Thread thread = AgentThreads.create("tickswap-exit", this::run);
    private Map<?, ?> hooks = Map.of();
    private @Nullable Thread jfrHook;

    /** Throws IllegalStateException if the JVM is exiting, or JFR cannot start. */
    public ExitHook(BooleanSupplier canCut, Runnable saveSoFar, Runnable end) {
        this.canCut = canCut;
        this.saveSoFar = saveSoFar;
        this.end = end;
        FlightRecorder.getFlightRecorder();
        Class<?> owner = Members.type("java.lang.ApplicationShutdownHooks");
        synchronized (owner) {
            Runtime.getRuntime().addShutdownHook(thread);
            try {
                Field field = owner.getDeclaredField("hooks");
                field.setAccessible(true);
                hooks = (Map<?, ?>) field.get(null);
            } catch (ReflectiveOperationException e) {
                // Then JFR's hook stops our recordings, and they are saved in that call.
            }
            for (Object hook : List.copyOf(hooks.keySet())) {
                if (hook instanceof Thread other && other.getName().equals("JFR Shutdown Hook")) {
                    Runtime.getRuntime().removeShutdownHook(other);
                    jfrHook = other;
                }
            }
        }
    }

    /** Gives JFR its hook back, unless the JVM is exiting. */
    public void remove() {
        try {
            synchronized (Members.type("java.lang.ApplicationShutdownHooks")) {
                if (Runtime.getRuntime().removeShutdownHook(thread) && jfrHook != null) {
                    Runtime.getRuntime().addShutdownHook(jfrHook);
                }
            }
        } catch (IllegalStateException exiting) {
            // This hook runs, and starts JFR's.
        }
    }

    private void run() {
        try {
            if (jfrHook != null) {
                if (canCut.getAsBoolean()) {
                    JfrInternals.writeOthersForExit();
                }
                if (!othersEndWithin(QUICK_NANOS)) {
                    saveSoFar.run();
                    othersEndWithin(LONGEST_NANOS);
                }
            }
        } finally {
            try {
                Thread.interrupted();
                end.run();
            } finally {
                runJfrHook();
            }
        }
    }

    private boolean othersEndWithin(long nanos) {
        long startNanos = System.nanoTime();
        for (Object hook : hooks.keySet()) {
            // One that has not been started yet is about to be.
            while (!hook.equals(thread) && ((Thread) hook).getState() != Thread.State.TERMINATED) {
                if (System.nanoTime() - startNanos >= nanos) {
                    return false;
                }
                Thread.interrupted();
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
        return true;
    }

    private void runJfrHook() {
        if (jfrHook != null) {
            jfrHook.start();
            while (jfrHook.isAlive()) {
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
    }
}
