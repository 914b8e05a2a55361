package dev.tickswap.agent.source.wrapper;

import dev.tickswap.agent.probe.CurrentRun;
import dev.tickswap.agent.probe.WorkerProbe;

/** What a woven wrapper calls. */
public final class WrapperHooks {
    private WrapperHooks() {}

    public static void wasFree(boolean free) {
        wasBusy(!free);
    }

    public static void wasBusy(boolean busy) {
        WorkerProbe worker = CurrentRun.find();
        if (worker != null) {
            worker.guarded(busy);
        }
    }

    /** The same wrapper may also serve tasks that no timer runs. */
    public static void caught(Throwable thrown) {
        WorkerProbe worker = CurrentRun.find();
        if (worker != null) {
            worker.caught(thrown);
        }
    }
}
