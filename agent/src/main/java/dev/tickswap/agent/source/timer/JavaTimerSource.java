package dev.tickswap.agent.source.timer;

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

/** {@code java.util.Timer}, recorded and swapped. */
public final class JavaTimerSource implements TimerSource {
    @Override
    public SchedulerKind kind() {
        return SchedulerKind.TIMER;
    }

    @Override
    public void install(Instrumentation instrumentation)
            throws ReflectiveOperationException, UnmodifiableClassException {
        Bridge bridge = Bridge.forPackageOf(List.class, "TickswapBridge")
                .observing(TimerHooks.class)
                .essential(TaskQueueHooks.class)
                .define();
        JdkWeaving weaving = new JdkWeaving(TimerEdits.all(), bridge);
        try {
            weaving.weave();
            Preload.classes(Errand.class, TaskQueueHooks.class);
            KnownTimers.selfTest(new SchedulerRegistry(Options.parse(""), System.err));
        } catch (Throwable e) {
            weaving.unweave();
            throw e;
        }
    }

    /** Each task that is older than the agent gets its notes in a weak table. */
    @Override
    public long bytesToAdopt(List<Thread> threads) {
        long bytes = 0;
        for (Thread thread : threads) {
            Object queue = Timers.queueOf(thread);
            bytes += queue == null ? 0 : 3_000 + 110L * Timers.heapSize(queue);
        }
        return bytes;
    }

    @Override
    public void adopt(List<Thread> threads, SchedulerRegistry registry) {
        KnownTimers.adoptAll(threads, registry);
    }
}
