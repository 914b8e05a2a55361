package dev.tickswap.agent.source.executor;

import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.agent.scheduler.Preload;
import dev.tickswap.agent.source.TimerSource;
import dev.tickswap.agent.weave.Bridge;
import dev.tickswap.agent.weave.JdkWeaving;
import dev.tickswap.core.config.Options;
import dev.tickswap.core.config.SchedulerKind;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.List;
import java.util.concurrent.Executor;

/**
 * {@code ScheduledThreadPoolExecutor}, recorded and swapped. No code here may use the executor's classes: the verifier
 * would load them before they can be woven, and retransforming them slows every start.
 */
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

    @Override
    public long bytesToAdopt(List<Thread> threads) {
        return KnownPools.bytesToAdopt(threads);
    }

    @Override
    public void adopt(List<Thread> threads, SchedulerRegistry registry) {
        KnownPools.adoptAll(threads);
    }
}
