package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.config.SchedulerKind;
import dev.tickswap.agent.engine.EngineKind;
import dev.tickswap.agent.internals.Futures;
import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.internals.Pools;
import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.WeakIdentityMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Finds an executor's {@link Pool}: in its queue's lock or, if it is older than the agent, in a table. */
public final class KnownPools {
    private static final WeakIdentityMap<Pool> ADOPTED = new WeakIdentityMap<>();

    private KnownPools() {}

    /** Starts to watch the executors that these threads work for. Any others are found when they are next used. */
    public static void adoptAll(List<Thread> threads) {
        for (Map.Entry<Thread, ScheduledThreadPoolExecutor> worker :
                LiveThreads.executors(threads).entrySet()) {
            Pool pool = of(worker.getValue());
            if (pool != null && pool.earlierRuns != null) {
                pool.nameAfter(worker.getKey());
                pool.earlierRuns.look(worker.getKey());
            }
        }
    }

    /** Gives a new executor its engine. */
    static void created(ScheduledThreadPoolExecutor executor) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null && !servesVirtualThreads(executor)) {
            setUp(executor, registry.probeForNew(SchedulerKind.EXECUTOR, executor.getClass()));
        }
    }

    static void setUp(ScheduledThreadPoolExecutor executor, SchedulerProbe probe) {
        BlockingQueue<Runnable> queue = Pools.queue(executor);
        if (Pools.lock(queue) instanceof QueueLock lock) {
            Pool pool = new Pool(executor, probe);
            lock.pool = pool;
            if (probe.settings().engine() != EngineKind.JDK) {
                lock.swapped = new SwappedQueue(queue, lock, probe);
            }
            probe.open(pool);
        }
    }

    /** Null for any executor that is not watched. */
    static @Nullable Pool of(ThreadPoolExecutor executor) {
        if (!(executor instanceof ScheduledThreadPoolExecutor scheduled)) {
            return null;
        }
        BlockingQueue<Runnable> queue = Pools.queue(executor);
        ReentrantLock lock = Pools.lock(queue);
        if (lock instanceof QueueLock ours) {
            return ours.pool;
        }
        return lock == null ? null : adopted(scheduled, queue, lock);
    }

    static @Nullable Pool ofQueue(BlockingQueue<?> queue) {
        if (Pools.lock(queue) instanceof QueueLock ours) {
            return ours.pool;
        }
        return ADOPTED.isEmpty() ? null : ADOPTED.get(queue);
    }

    private static @Nullable Pool adopted(
            ScheduledThreadPoolExecutor executor, BlockingQueue<Runnable> queue, ReentrantLock lock) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry == null || servesVirtualThreads(executor)) {
            return null;
        }
        Pool known = ADOPTED.get(queue);
        if (known != null) {
            return known;
        }
        Pool pool = new Pool(executor, registry.probeForExisting(SchedulerKind.EXECUTOR));
        pool.earlierRuns = new EarlierRuns(pool.probe);
        known = ADOPTED.putIfAbsent(queue, pool);
        if (known == pool) {
            takeStock(pool, queue, lock);
            pool.probe.open(pool);
        }
        return known;
    }

    /** Catches up with the tasks that were queued before we looked. */
    private static void takeStock(Pool pool, BlockingQueue<Runnable> queue, ReentrantLock lock) {
        lock.lock();
        try {
            for (Object task : Pools.heap(queue)) {
                if (Futures.isPlain(task) && task instanceof Future<?> future && future.isCancelled()) {
                    PlainTasks.hold((Runnable) task, pool);
                } else if (!Futures.isPlain(task) && task instanceof RunnableScheduledFuture<?> foreign) {
                    ForeignTask.found(foreign, pool);
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Class loading or a shared lock on the threads that wake virtual threads could hang them all. */
    private static boolean servesVirtualThreads(ScheduledThreadPoolExecutor executor) {
        return Pools.threadFactory(executor).getClass().getName().startsWith("java.lang.VirtualThread");
    }
}
