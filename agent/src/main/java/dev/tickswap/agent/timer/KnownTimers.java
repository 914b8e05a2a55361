package dev.tickswap.agent.timer;

import dev.tickswap.agent.config.Api;
import dev.tickswap.agent.internals.Timers;
import dev.tickswap.agent.tracking.Ledger;
import dev.tickswap.agent.tracking.Registry;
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
    public static void adoptAll(List<Thread> threads, Registry registry) {
        for (Thread thread : threads) {
            Object queue = Timers.queueOf(thread);
            if (queue != null && !thread.getName().equals(RECORDER_TIMER) && WatchedTimer.of(queue) == null) {
                adopt(queue, thread, registry.ledgerForExisting(Api.TIMER));
            }
        }
    }

    /**
     * Proves on a throwaway queue that the swap took, with a registry of its own whose engine is not {@code jdk}.
     *
     * @throws IllegalStateException if it did not
     */
    public static void selfTest(Registry scratch) throws ReflectiveOperationException {
        Object queue = Timers.newQueue();
        WatchedTimer timer = watch(queue, Thread.currentThread(), scratch.ledgerWithoutSite(Api.TIMER));
        synchronized (queue) {
            Timers.add(queue, timer);
        }
        if (timer.depth() != 1 || Timers.heapSize(queue) != 0 || !(Timers.lock(timer) instanceof Ticket)) {
            throw new IllegalStateException("a test Timer did not use the engine");
        }
    }

    /** Gives a new timer its engine, before its thread starts. */
    static void created(Timer timer, Object queue, Thread thread) {
        Registry registry = Registry.current();
        if (registry != null && !thread.getName().equals(RECORDER_TIMER)) {
            watch(queue, thread, registry.ledgerForNew(Api.TIMER, timer.getClass()));
        }
    }

    private static WatchedTimer watch(Object queue, Thread thread, Ledger ledger) {
        WatchedTimer timer = new WatchedTimer(queue, thread, ledger, false);
        Timers.heap(queue)[0] = timer;
        ledger.nameAfter(thread.getName());
        ledger.open(timer);
        return timer;
    }

    private static void adopt(Object queue, Thread thread, Ledger ledger) {
        WatchedTimer timer = new WatchedTimer(queue, thread, ledger, true);
        synchronized (queue) {
            @Nullable TimerTask[] heap = Timers.heap(queue);
            for (TimerTask task : heap) {
                if (task != null) {
                    timer.found(task);
                }
            }
            heap[0] = timer;
        }
        ledger.nameAfter(thread.getName());
        Objects.requireNonNull(timer.earlierRuns).look(thread);
        ledger.open(timer);
    }
}
