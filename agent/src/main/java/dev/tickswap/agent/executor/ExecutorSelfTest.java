package dev.tickswap.agent.executor;

import dev.tickswap.agent.config.Api;
import dev.tickswap.agent.tracking.Counters;
import dev.tickswap.agent.tracking.Ledger;
import dev.tickswap.agent.tracking.Registry;
import dev.tickswap.agent.tracking.State;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Proves on a throwaway executor that the swap took. It starts no thread and uses up no pool's number. */
public final class ExecutorSelfTest implements ThreadFactory, Runnable {
    private ExecutorSelfTest() {}

    /**
     * Runs the test with a registry of its own, whose engine is not {@code jdk}.
     *
     * @throws IllegalStateException if the swap did not take
     */
    public static void check(Registry scratch) {
        ExecutorSelfTest idle = new ExecutorSelfTest();
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(0, idle);
        Ledger ledger = scratch.ledgerWithoutSite(Api.EXECUTOR);
        KnownPools.setUp(executor, ledger);
        executor.setRemoveOnCancelPolicy(true);
        Future<?> later = executor.schedule(idle, 1, TimeUnit.HOURS);
        executor.execute(idle);
        SwappedQueue swapped = Pool.swapped(executor.getQueue());
        int queued = swapped == null ? 0 : swapped.depth();
        later.cancel(false);
        Runnable due = executor.getQueue().poll();
        if (due != null) {
            due.run();
        }
        executor.shutdown();
        Counters.Totals totals = ledger.totals();
        if (queued != 2 || totals.fired() != 1 || totals.cancelled() != 1 || ledger.state() != State.TERMINATED) {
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
