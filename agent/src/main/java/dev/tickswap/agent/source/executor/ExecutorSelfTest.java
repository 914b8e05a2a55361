package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.State;
import dev.tickswap.core.event.Totals;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Proves on a throwaway executor that the swap took. It starts no thread and uses up no pool's number. */
final class ExecutorSelfTest implements ThreadFactory, Runnable {
    private ExecutorSelfTest() {}

    /**
     * Runs the test with a registry of its own, whose engine is not {@code jdk}.
     *
     * @throws IllegalStateException if the swap did not take
     */
    static void check(SchedulerRegistry scratch) {
        ExecutorSelfTest idle = new ExecutorSelfTest();
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(0, idle);
        SchedulerProbe probe = scratch.probeWithoutSite(SchedulerKind.EXECUTOR);
        Pool pool = KnownPools.setUp(executor, probe);
        executor.setRemoveOnCancelPolicy(true);
        Future<?> later = executor.schedule(idle, 1, TimeUnit.HOURS);
        executor.execute(idle);
        int queued = pool == null || pool.store == null ? 0 : pool.depth();
        later.cancel(false);
        Runnable due = executor.getQueue().poll();
        if (due != null) {
            due.run();
        }
        executor.shutdown();
        Totals totals = probe.totals();
        if (queued != 2 || totals.fired() != 1 || totals.cancelled() != 1 || probe.state() != State.TERMINATED) {
            throw new IllegalStateException("a test executor did not use the engine");
        }
    }

    @Override
    public @Nullable Thread newThread(Runnable worker) {
        return null;
    }

    @Override
    public void run() {}
}
