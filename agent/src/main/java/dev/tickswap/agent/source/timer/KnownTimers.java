package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.config.SchedulerKind;
import dev.tickswap.agent.internals.Timers;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import java.util.List;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Decides which timers are watched, and starts to watch them. */
public final class KnownTimers {
    /** JFR makes this one while it holds its own lock, so an event from there would deadlock. */
    private static final String RECORDER_TIMER = "JFR Recording Scheduler";

    private KnownTimers() {}

    /** Starts to watch the timers that these threads serve. They keep the JDK's queue. */
    public static void adoptAll(List<Thread> threads, SchedulerRegistry registry) {
        for (Thread thread : threads) {
            Object queue = Timers.queueOf(thread);
            if (queue != null && !thread.getName().equals(RECORDER_TIMER) && WatchedTimer.of(queue) == null) {
                adopt(queue, thread, registry.probeForExisting(SchedulerKind.TIMER));
            }
        }
    }

    /**
     * Proves on a throwaway queue that the swap took, with a registry of its own whose engine is not {@code jdk}.
     *
     * @throws IllegalStateException if it did not
     */
    public static void selfTest(SchedulerRegistry scratch) throws ReflectiveOperationException {
        Object queue = Timers.newQueue();
        WatchedTimer timer = watch(queue, Thread.currentThread(), scratch.probeWithoutSite(SchedulerKind.TIMER));
        synchronized (queue) {
            Timers.add(queue, timer);
        }
        if (timer.depth() != 1 || Timers.heapSize(queue) != 0 || !(Timers.lock(timer) instanceof TimerTaskState)) {
            throw new IllegalStateException("a test Timer did not use the engine");
        }
    }

    /** Gives a new timer its engine, before its thread starts. */
    static void created(Timer timer, Object queue, Thread thread) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null && !thread.getName().equals(RECORDER_TIMER)) {
            watch(queue, thread, registry.probeForNew(SchedulerKind.TIMER, timer.getClass()));
        }
    }

    private static WatchedTimer watch(Object queue, Thread thread, SchedulerProbe probe) {
        WatchedTimer timer = new WatchedTimer(queue, thread, probe, false);
        Timers.heap(queue)[0] = timer;
        probe.nameAfter(thread.getName());
        probe.open(timer);
        return timer;
    }

    private static void adopt(Object queue, Thread thread, SchedulerProbe probe) {
        WatchedTimer timer = new WatchedTimer(queue, thread, probe, true);
        synchronized (queue) {
            @Nullable TimerTask[] heap = Timers.heap(queue);
            for (TimerTask task : heap) {
                if (task != null) {
                    timer.found(task);
                }
            }
            heap[0] = timer;
        }
        probe.nameAfter(thread.getName());
        Objects.requireNonNull(timer.earlierRuns).look(thread);
        probe.open(timer);
    }
}
