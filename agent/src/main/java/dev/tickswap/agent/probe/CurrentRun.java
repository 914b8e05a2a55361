package dev.tickswap.agent.probe;

import org.jspecify.annotations.Nullable;

/** Finds the run that the calling thread is in, for hooks inside a task. */
public final class CurrentRun {
    private static final PerThread<CurrentRun> BY_THREAD = new PerThread<>();

    /** The worker that last began a run on this thread. It stays after the run, so that most runs write nothing here. */
    private @Nullable WorkerProbe latest;

    private CurrentRun() {}

    /** The worker whose run it is, or null if the thread is in none. */
    public static @Nullable WorkerProbe find() {
        CurrentRun own = BY_THREAD.get();
        return own == null ? null : own.innermostExcept(null);
    }

    static CurrentRun ofThisThread() {
        CurrentRun own = BY_THREAD.get();
        if (own == null) {
            own = new CurrentRun();
            BY_THREAD.set(own);
        }
        return own;
    }

    void begin(WorkerProbe worker) {
        if (latest != worker) {
            WorkerProbe outer = innermostExcept(worker);
            // A run whose end was lost can leave the worker further out in the chain, which must not become a loop.
            for (WorkerProbe each = outer; each != null; each = each.outer) {
                each.outer = each.outer == worker ? worker.outer : each.outer;
            }
            worker.outer = outer;
            latest = worker;
        }
    }

    private @Nullable WorkerProbe innermostExcept(@Nullable WorkerProbe skipped) {
        WorkerProbe worker = latest;
        while (worker != null && (worker == skipped || !worker.isRunning())) {
            worker = worker.outer;
        }
        return worker;
    }
}
