package dev.tickswap.agent.source.forkjoin;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The threads that have run one pool's delayed tasks: its delay thread and some of its workers. They are not kept in a
 * {@code ThreadLocal}, since the common pool erases those between tasks. A task that waits for another may run it, so a
 * thread has one runner for each depth that it has reached.
 */
final class Runners {
    private final SchedulerProbe probe;

    /** Replaced whole, under this object's monitor. */
    private volatile Runner[] runners = new Runner[0];

    /** Only its own thread changes it. */
    static final class Runner {
        final WorkerProbe worker;

        @Nullable
        Object task;

        Runner(WorkerProbe worker) {
            this.worker = worker;
        }
    }

    Runners(SchedulerProbe probe) {
        this.probe = probe;
    }

    /** A runner of the calling thread that has no task. */
    Runner idle() {
        Runner runner = running(null);
        return runner != null ? runner : join();
    }

    /** The calling thread's runner that has this task. */
    @Nullable
    Runner running(@Nullable Object task) {
        Thread self = Thread.currentThread();
        for (Runner runner : runners) {
            if (runner.worker.thread() == self && runner.task == task) {
                return runner;
            }
        }
        return null;
    }

    /** Whether any thread has this task. The answer may be a moment behind. */
    boolean has(Object task) {
        for (Runner runner : runners) {
            if (runner.task == task) {
                return true;
            }
        }
        return false;
    }

    /** A pool's workers come and go unseen, so those that have gone are dropped whenever one comes. */
    private synchronized Runner join() {
        List<Runner> alive = new ArrayList<>();
        for (Runner runner : runners) {
            Thread thread = runner.worker.thread();
            if (thread != null && thread.isAlive()) {
                alive.add(runner);
            } else {
                runner.worker.leave();
            }
        }
        Runner joined = new Runner(WorkerProbe.join(probe, Thread.currentThread()));
        alive.add(joined);
        runners = alive.toArray(new Runner[0]);
        return joined;
    }
}
