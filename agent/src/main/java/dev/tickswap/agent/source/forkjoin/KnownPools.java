package dev.tickswap.agent.source.forkjoin;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.probe.WeakIdentityMap;
import dev.tickswap.core.config.SchedulerKind;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/** Finds a pool's {@link WatchedPool}, and makes it at the pool's first delayed task. */
final class KnownPools {
    private static final WeakIdentityMap<WatchedPool> WATCHED = new WeakIdentityMap<>();

    private static @Nullable ForkJoinPool carriers;

    private KnownPools() {}

    /** Starts to watch the pools whose delay threads are older than the agent. */
    static void adoptAll() {
        for (Thread thread : LiveThreads.all()) {
            if (thread.getClass() == DelayedTasks.SCHEDULER
                    && DelayedTasks.LAYOUT_KNOWN
                    && !LiveThreads.wakesVirtualThreads(thread)) {
                adopt(thread);
            }
        }
    }

    private static void adopt(Thread delayThread) {
        DelayHeap heap = DelayHeap.of(delayThread, new ForkJoinTask<?>[0]);
        WatchedPool watched = heap == null ? null : of(heap.pool());
        if (heap == null) {
            Unseen.note(
                    "a ForkJoinPool's delayed tasks, until it is next used",
                    "the thread \"" + delayThread.getName() + "\" did not answer when the agent was loaded");
        } else if (watched != null) {
            watched.adopt(heap.tasks());
        }
    }

    /** Null for a pool that is not watched. */
    static @Nullable WatchedPool of(@Nullable ForkJoinPool pool) {
        if (pool == null || pool == carriers) {
            return null;
        }
        WatchedPool known = WATCHED.get(pool);
        return known != null ? known : find(pool);
    }

    private static @Nullable WatchedPool find(ForkJoinPool pool) {
        if (carriesVirtualThreads(pool)) {
            carriers = pool;
            return null;
        }
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry == null || !DelayedTasks.LAYOUT_KNOWN) {
            return null;
        }
        WatchedPool fresh = new WatchedPool(pool, registry.probeWithoutSite(SchedulerKind.FORK_JOIN));
        WatchedPool known = WATCHED.putIfAbsent(pool, fresh);
        if (known == fresh) {
            fresh.open();
        }
        return known;
    }

    /** A virtual thread's timer is set on its carrier in mid-switch, where a lock or an event could strand the thread. */
    private static boolean carriesVirtualThreads(ForkJoinPool pool) {
        return pool.getClass() == ForkJoinPool.class
                && pool.getFactory().getClass().getName().startsWith("java.lang.VirtualThread");
    }
}
