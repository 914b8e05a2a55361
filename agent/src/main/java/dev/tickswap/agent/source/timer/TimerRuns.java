package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.event.State;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Follows one {@code Timer}'s thread: its runs, and how it ends. */
final class TimerRuns {
    volatile boolean cancelledByApplication;

    /** Null unless the timer is older than the agent, so that its thread is in frames that have no hooks. */
    final @Nullable EarlierRuns earlierRuns;

    private final SchedulerProbe probe;
    private @Nullable WorkerProbe worker;
    private long dueMillis;
    private long tickDelayMillis;
    private long skippedMillis;

    TimerRuns(SchedulerProbe probe, Thread thread, boolean adopted) {
        this.probe = probe;
        this.earlierRuns = adopted ? new EarlierRuns(probe) : null;
        this.worker = WorkerProbe.join(probe, thread);
    }

    boolean isAdopted() {
        return earlierRuns != null;
    }

    /** A task is about to run. The last two arguments are the parts of its skew that are known by now. */
    void due(TimerTask task, long deadlineMillis, long toTickMillis, long clockStepMillis) {
        dueMillis = deadlineMillis;
        tickDelayMillis = toTickMillis;
        skippedMillis = clockStepMillis;
        if (isAdopted()) {
            begin(task);
        }
    }

    void begin(TimerTask task) {
        long periodNanos = TimeUnit.MILLISECONDS.toNanos(Timers.periodMillis(task));
        if (worker != null && worker.begin(task, TimerTaskState.of(task).timerId(), periodNanos)) {
            worker.time(
                    System.nanoTime(),
                    WallClock.nanosSince(dueMillis),
                    TimeUnit.MILLISECONDS.toNanos(tickDelayMillis),
                    TimeUnit.MILLISECONDS.toNanos(skippedMillis));
        }
        if (periodNanos == 0) {
            TimerTaskState.done(task, TimerTaskState.COUNTED);
        }
    }

    /** Ends the current run, if there is one and this is the timer's thread. */
    void end() {
        if (worker != null && worker.thread() == Thread.currentThread()) {
            worker.end();
            endEarlierRun(worker);
        }
    }

    /** The queue has been emptied for good: by {@code Timer.cancel}, by a container, or as the thread ends. */
    void queueCleared() {
        if (worker == null) {
            return;
        }
        if (worker.thread() != Thread.currentThread()) {
            cancelledByApplication = true;
        } else if (earlierRuns != null && !worker.isRunning() && !earlierRuns.isRunning(Thread.currentThread())) {
            threadEnded();
        } else if (isAdopted() && !cancelledByApplication) {
            threadDied(null);
        }
    }

    void threadEnded() {
        finish(cancelledByApplication ? State.CANCELLED : State.COLLECTED);
    }

    /** The throwable is null if it cannot be seen. */
    void threadDied(@Nullable Throwable thrown) {
        if (worker != null) {
            worker.fail(thrown, true);
        }
        finish(State.DIED);
    }

    private void endEarlierRun(WorkerProbe next) {
        if (earlierRuns != null) {
            earlierRuns.end(next);
        }
    }

    private void finish(State state) {
        if (worker != null) {
            endEarlierRun(worker);
            worker.leave();
            worker = null;
        }
        probe.end(state);
    }
}
