package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.scheduler.Preload;
import dev.tickswap.agent.source.TimerSource;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.JdkWeaving;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** {@code ScheduledThreadPoolExecutor}, recorded and swapped. */
public final class ExecutorSource implements TimerSource {
    @Override
    public SchedulerKind kind() {
        return SchedulerKind.EXECUTOR;
    }

    @Override
    public void install(Instrumentation instrumentation)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Bridge bridge = Bridge.forPackageOf(Executor.class, "TickswapBridge")
                .observing(ExecutorHooks.class)
                .essential(QueueHooks.class)
                .define();
        JdkWeaving weaving = new JdkWeaving(ExecutorEdits.all(), bridge);
        try {
            weaving.weave();
            Preload.classes(
                    WorkerContext.class, ForeignTask.class, PlainTasks.class, QueueHooks.class, Intake.Opening.class);
            ExecutorSelfTest.check(new SchedulerRegistry(Options.parse(""), System.err));
        } catch (Throwable e) {
            weaving.unweave();
            throw e;
        }
    }

    /** Each queue is copied once, and a decorated task gets notes of its own. */
    @Override
    public long bytesToAdopt(List<Thread> threads) {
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

    @Override
    public void adopt(List<Thread> threads, SchedulerRegistry registry) {
        KnownPools.adoptAll(threads);
    }
}
