package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Privileged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * How late one worker's recorded runs were, and which of Linux's threads it is. The sampler sets that against the thread's
 * waits for a CPU. The worker itself opens no file.
 */
public final class WorkerLateness {
    /** Less is an ordinary wake-up. */
    private static final long LATE_NANOS = 1_000_000;

    private static final boolean LINUX = Privileged.get(() -> "Linux".equals(System.getProperty("os.name")));

    // Only the worker writes these.
    private volatile String thread = "";
    private volatile long totalNanos;
    private boolean asked;

    @SuppressWarnings("NonAtomicVolatileUpdate")
    public void add(long skewNanos) {
        if (skewNanos >= LATE_NANOS) {
            totalNanos += skewNanos;
        }
        if (!asked) {
            asked = true;
            if (LINUX && !Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")) {
                thread = Privileged.get(WorkerLateness::ownFolder);
            }
        }
    }

    /** Its folder under {@code /proc}; empty if it has none. */
    public String thread() {
        return thread;
    }

    public long totalNanos() {
        return totalNanos;
    }

    private static String ownFolder() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/thread-self")).toString();
        } catch (IOException | RuntimeException e) {
            return "";
        }
    }
}
