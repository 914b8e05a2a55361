package dev.tickswap.agent.evidence;

import dev.tickswap.agent.internals.AgentThreads;
import dev.tickswap.agent.probe.LostReports;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** A daemon thread of ours, of which at most one runs at a time. Work that throws is started again. */
final class WatchThread {
    private static final long RETRY_NANOS = 200_000_000;

    private final String name;
    private final AtomicBoolean running = new AtomicBoolean();

    WatchThread(String name) {
        this.name = name;
    }

    /** Starts {@code work}, unless earlier work is still running. */
    void ensureRunning(Runnable work) {
        if (!running.compareAndSet(false, true)) {
            return;
        }
        try {
            AgentThreads.create(name, () -> run(work)).start();
        } catch (RuntimeException | Error e) {
            running.set(false);
            LostReports.count++;
        }
    }

    private void run(Runnable work) {
        for (boolean done = false; !done; ) {
            try {
                work.run();
                done = true;
            } catch (RuntimeException | Error e) {
                // Most likely the heap is full for a moment.
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }
        running.set(false);
    }

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            // Only the end of the recording stops these threads.
        }
    }
}
