package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.LostReports;
import java.util.concurrent.atomic.AtomicBoolean;

/** A daemon thread of ours, of which at most one runs at a time. What it throws never reaches the application. */
final class WatchThread {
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
            // In the root group, an application that counts or interrupts its own threads does not meet it.
            ThreadGroup root = Thread.currentThread().getThreadGroup();
            while (root.getParent() != null) {
                root = root.getParent();
            }
            Thread thread = new Thread(root, () -> run(work), name, 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(null);
            thread.start();
        } catch (RuntimeException | Error e) {
            running.set(false);
            LostReports.count++;
        }
    }

    private void run(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            LostReports.count++;
        } finally {
            running.set(false);
        }
    }

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            // Only the end of the recording stops these threads.
        }
    }
}
