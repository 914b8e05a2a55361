package dev.tickswap.agent.jfr;

import dev.tickswap.agent.internals.AgentThreads;
import dev.tickswap.agent.internals.LiveThreads;
import org.jspecify.annotations.Nullable;

/**
 * Looks after the thread on which JFR writes periodic events, while a recording of ours runs. A heap that is full for a
 * moment ends that thread, into the application's uncaught handler, and there would be no more totals.
 */
public final class PeriodicThread {
    private static final String NAME = "JFR Periodic Tasks";

    private @Nullable Thread thread;

    /** Call once JFR has started. */
    public PeriodicThread() {
        for (Thread each : LiveThreads.all()) {
            if (each.getName().equals(NAME)) {
                each.setUncaughtExceptionHandler((dead, cause) -> {});
                thread = each;
            }
        }
    }

    public void reviveIfDead() {
        if (thread == null || !thread.isAlive()) {
            Runnable work = JfrInternals.periodicTask();
            if (work != null) {
                Thread next = AgentThreads.create(NAME, work);
                next.start();
                thread = next;
            }
        }
    }

    /** Leaves nothing of ours on the thread. */
    public void release() {
        if (thread != null) {
            thread.setUncaughtExceptionHandler(null);
        }
    }
}
