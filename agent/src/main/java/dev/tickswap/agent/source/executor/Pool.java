package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.config.Settings;
import dev.tickswap.agent.internals.Pools;
import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.State;
import dev.tickswap.agent.probe.WorkerProbe;
import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** One watched executor, whatever its engine. */
final class Pool implements SchedulerGauge {
    final SchedulerProbe probe;
    /** Whether {@code cancel=remove} applies. */
    final boolean removesCancelled;

    /** Set by {@code shutdownNow}. From then on tasks are dropped or interrupted, not cancelled or failing. */
    volatile boolean stopped;

    /** Null unless the executor is older than the agent. */
    @Nullable
    EarlierRuns earlierRuns;

    private boolean named;

    private final WeakReference<ScheduledThreadPoolExecutor> executor;

    Pool(ScheduledThreadPoolExecutor executor, SchedulerProbe probe) {
        this.executor = new WeakReference<>(executor);
        this.probe = probe;
        this.removesCancelled = probe.settings().cancel() == Settings.Cancel.REMOVE;
    }

    @Nullable
    ScheduledThreadPoolExecutor executor() {
        return executor.get();
    }

    void nameAfter(Thread worker) {
        if (!named) {
            named = true;
            probe.nameAfter(worker.getName());
        }
    }

    /** Starts timing a run that is being recorded. */
    void time(WorkerProbe worker, long nowNanos, long deadlineNanos) {
        Settings settings = probe.settings();
        long tickDelay =
                settings.wake() == Settings.Wake.TICK ? Waiters.toTick(deadlineNanos, settings.tickNanos()) : 0;
        worker.time(nowNanos, nowNanos - deadlineNanos, tickDelay, 0);
    }

    @Override
    public State state() {
        ScheduledThreadPoolExecutor live = executor();
        return live == null ? State.COLLECTED : Pools.isShutdown(live) ? State.SHUTDOWN : State.RUNNING;
    }

    @Override
    public int depth() {
        BlockingQueue<Runnable> queue = queue();
        if (queue == null) {
            return 0;
        }
        SwappedQueue swapped = swapped(queue);
        return swapped == null ? Pools.heapSize(queue) : swapped.depth();
    }

    @Override
    public int[] timersPerLevel() {
        BlockingQueue<Runnable> queue = queue();
        SwappedQueue swapped = queue == null ? null : swapped(queue);
        return swapped == null ? new int[0] : swapped.timersPerLevel();
    }

    @Override
    public boolean removeOnCancel() {
        ScheduledThreadPoolExecutor live = executor();
        return live != null && Pools.removesOnCancel(live);
    }

    static @Nullable SwappedQueue swapped(BlockingQueue<?> queue) {
        return Pools.lock(queue) instanceof QueueLock lock ? lock.swapped : null;
    }

    private @Nullable BlockingQueue<Runnable> queue() {
        ScheduledThreadPoolExecutor live = executor();
        BlockingQueue<Runnable> queue = live == null ? null : Pools.queue(live);
        return queue == null || Pools.lock(queue) == null ? null : queue;
    }
}
