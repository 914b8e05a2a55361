package dev.tickswap.agent.probe;

import org.jspecify.annotations.Nullable;

/**
 * Finds the run that the calling thread is in, for hooks inside a task. It searches the workers of every scheduler, so that
 * ordinary runs need not pay for keeping the answer at hand.
 */
public final class CurrentRun {
    private static final ThreadLocal<WorkerProbe> LAST_FOUND = new ThreadLocal<>();

    private CurrentRun() {}

    /** The worker whose run it is, or null if the thread is in none. */
    public static @Nullable WorkerProbe find() {
        SchedulerRegistry registry = SchedulerRegistry.current();
        WorkerProbe last = LAST_FOUND.get();
        if (last != null && last.isRunning()) {
            return last;
        }
        if (registry == null) {
            return null;
        }
        Thread self = Thread.currentThread();
        for (SchedulerProbe probe : registry.live()) {
            for (WorkerProbe worker : probe.workers()) {
                if (worker.thread() == self && worker.isRunning()) {
                    LAST_FOUND.set(worker);
                    return worker;
                }
            }
        }
        return null;
    }
}
