package dev.tickswap.agent.source.timer;

import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.SchedulerRegistry;
import dev.tickswap.core.config.SchedulerKind;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Decides which timers are watched, and starts to watch them. */
final class KnownTimers {
    /** JFR makes this one while it holds its own lock, so an event from there would deadlock. */
    private static final String RECORDER_TIMER = "JFR Recording Scheduler";

    private KnownTimers() {}

    /** Starts to watch the timers that these threads serve. They keep the JDK's queue until a swap. */
    static void adoptAll(List<Thread> threads, SchedulerRegistry registry) {
        IdentityHashMap<Thread, EarlierRuns> adopted = new IdentityHashMap<>();
        for (Thread thread : threads) {
            Object queue = Timers.queueOf(thread);
            if (queue != null && !thread.getName().equals(RECORDER_TIMER) && WatchedTimer.of(queue) == null) {
                adopted.put(thread, adopt(queue, thread, registry.probeForExisting(SchedulerKind.TIMER)));
            }
        }
        if (!adopted.isEmpty()) {
            EarlierRuns.look(adopted);
        }
    }

    /**
     * Proves on a throwaway queue that the swap took, with a registry of its own whose engine is not {@code jdk}.
     *
     * @throws IllegalStateException if it did not
     */
    static void selfTest(SchedulerRegistry scratch) throws ReflectiveOperationException {
        Object queue = Timers.newQueue();
        WatchedTimer timer = watch(queue, Thread.currentThread(), scratch.probeWithoutSite(SchedulerKind.TIMER));
        Timer front = Timers.timerWithoutThread(queue);
        TimerTask task = new TimerCell(timer);
        front.schedule(task, TimeUnit.HOURS.toMillis(1));
        boolean swapped = timer.depth() == 1 && Timers.heapSize(queue) == 0;
        task.cancel();
        if (!swapped || front.purge() != 1 || timer.probe.totals().cancelled() != 1) {
            throw new IllegalStateException("a test Timer did not use the engine");
        }
    }

    /** Gives a new timer its engine, before its thread starts. */
    static void created(Timer timer, Object queue, Thread thread) {
        SchedulerRegistry registry = SchedulerRegistry.current();
        if (registry != null && !thread.getName().equals(RECORDER_TIMER)) {
            watch(queue, thread, registry.probeForNew(SchedulerKind.TIMER, timer.getClass()))
                    .enlist();
        }
    }

    private static WatchedTimer watch(Object queue, Thread thread, SchedulerProbe probe) {
        WatchedTimer timer = new WatchedTimer(queue, thread, probe, false);
        timer.start();
        timer.watch();
        probe.nameAfter(thread.getName());
        probe.open(timer);
        return timer;
    }

    private static EarlierRuns adopt(Object queue, Thread thread, SchedulerProbe probe) {
        WatchedTimer timer = new WatchedTimer(queue, thread, probe, true);
        timer.watch();
        probe.nameAfter(thread.getName());
        probe.open(timer);
        timer.enlist();
        return Objects.requireNonNull(timer.runs.earlierRuns);
    }
}
