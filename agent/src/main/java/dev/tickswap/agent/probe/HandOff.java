package dev.tickswap.agent.probe;

import org.jspecify.annotations.Nullable;

/**
 * A run that its scheduler's thread only passes on to another. The fire is counted when it is passed on, but its event,
 * its failure and its place among the running tasks belong to the job itself. It holds nothing of the application's.
 */
public final class HandOff {
    private final SchedulerProbe probe;
    private final Run trigger;
    private final boolean timed;
    private final long sinceNanos;
    private volatile @Nullable WorkerProbe runner;

    /** The figures of {@code trigger} beyond its task, id and period count only if it was {@code timed}. */
    HandOff(SchedulerProbe probe, Run trigger, boolean timed, long sinceNanos) {
        this.probe = probe;
        this.trigger = trigger;
        this.timed = timed;
        this.sinceNanos = sinceNanos;
    }

    /** The job begins on the calling thread. A decorator that runs it again does not make a second fire. */
    public void start() {
        if (runner != null) {
            return;
        }
        WorkerProbe worker = new WorkerProbe(probe, Thread.currentThread());
        if (worker.takeOver(trigger) && timed) {
            long now = System.nanoTime();
            long waited = now - sinceNanos;
            worker.time(now, Math.max(trigger.skew, trigger.skew + waited), trigger.tickDelay, trigger.clockStep);
            worker.timeHandOff(waited);
        }
        runner = worker;
        probe.workers().add(worker, null);
    }

    /** The job's worker while it runs. */
    private @Nullable WorkerProbe runner() {
        WorkerProbe worker = runner;
        return worker != null && worker.thread() == Thread.currentThread() && worker.isRunning() ? worker : null;
    }

    public void end() {
        WorkerProbe worker = runner();
        if (worker != null) {
            worker.leave();
        }
    }
}
