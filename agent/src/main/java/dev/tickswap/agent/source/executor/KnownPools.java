package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.SchedulerKind;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** Finds an executor's {@link Pool} in its queue's condition, and puts one there if the executor is older than the agent. */
final class KnownPools {
    private KnownPools() {}

    /** Starts to watch the executors that these threads work for. Any others are found when they are next used. */
    static void adoptAll(List<Thread> threads) {
        IdentityHashMap<Thread, EarlierRuns> adopted = new IdentityHashMap<>();
        for (Thread thread : threads) {
            Pool pool = LiveThreads.poolOf(thread) instanceof ScheduledThreadPoolExecutor owner ? of(owner) : null;
            if (pool != null && pool.earlierRuns != null) {
                pool.nameAfter(thread);
                adopted.put(thread, pool.earlierRuns);
            }
        }
        if (!adopted.isEmpty()) {
            EarlierRuns.look(adopted);
        }
    }

    /** Each queue is copied once, and a decorated task gets notes of its own. */
    static long bytesToAdopt(List<Thread> threads) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        long bytes = 0;
        for (Thread thread : threads) {
            if (LiveThreads.poolOf(thread) instanceof ScheduledThreadPoolExecutor pool
                    && Pools.QUEUE_TYPE.isInstance(Pools.queue(pool))
                    && seen.add(pool)) {
                Object head = Pools.heap(Pools.queue(pool))[0];
                long perTask = head == null || Futures.isPlain(head) ? 4 : 160;
                bytes += 3_000 + perTask * Pools.heapSize(Pools.queue(pool));
            }
        }
        return bytes;
    }

    /** Gives a new executor its engine. */
    static void created(ScheduledThreadPoolExecutor executor) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null && !servesVirtualThreads(executor)) {
            Pool pool = setUp(executor, registry.probeForNew(SchedulerKind.EXECUTOR, executor.getClass()));
            if (pool != null) {
                pool.enlist();
            }
        }
    }

    static @Nullable Pool setUp(ScheduledThreadPoolExecutor executor, SchedulerProbe probe) {
        if (!(Pools.condition(executor) instanceof Condition stock) || stock instanceof QueueCondition) {
            return null;
        }
        Pool pool = new Pool(executor, stock, probe);
        pool.start();
        Pools.replaceCondition(pool.jdkQueue, stock, new QueueCondition(pool));
        probe.open(pool);
        return pool;
    }

    /** Null for any executor that is not watched. */
    static @Nullable Pool of(ThreadPoolExecutor executor) {
        if (!(executor instanceof ScheduledThreadPoolExecutor scheduled)) {
            return null;
        }
        Object condition = Pools.condition(executor);
        return condition instanceof QueueCondition ours
                ? ours.pool
                : condition == null ? null : adopt(scheduled, (Condition) condition);
    }

    private static @Nullable Pool adopt(ScheduledThreadPoolExecutor executor, Condition stock) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry == null || servesVirtualThreads(executor)) {
            return null;
        }
        Pool pool = new Pool(executor, stock, registry.probeForExisting(SchedulerKind.EXECUTOR));
        pool.earlierRuns = new EarlierRuns(pool.probe);
        if (!Pools.replaceCondition(pool.jdkQueue, stock, new QueueCondition(pool))) {
            return of(executor);
        }
        // A swap finds a pool only once it is open, and so only once all its tasks have been looked at.
        pool.takeStock();
        pool.probe.open(pool);
        pool.enlist();
        return pool;
    }

    /** Class loading or a shared lock on the threads that wake virtual threads could hang them all. */
    private static boolean servesVirtualThreads(ScheduledThreadPoolExecutor executor) {
        return Pools.threadFactory(executor).getClass().getName().startsWith("java.lang.VirtualThread");
    }
}
