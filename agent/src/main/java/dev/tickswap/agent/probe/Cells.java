package dev.tickswap.agent.probe;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Holders, of a JDK type, for what the agent keeps on the application's threads and classes. One object of ours that stayed
 * there would keep the agent's loader from being collected, so a detach empties them all.
 */
public final class Cells {
    private static final WeakIdentityMap<Boolean> ALL = new WeakIdentityMap<>();
    private static volatile boolean closed;

    private Cells() {}

    /** Empties every cell, for good. */
    public static void close() {
        closed = true;
        for (Object cell : ALL.keys()) {
            ((AtomicReference<?>) cell).set(null);
        }
    }

    static boolean areClosed() {
        return closed;
    }

    static <T> AtomicReference<@Nullable T> create() {
        AtomicReference<@Nullable T> cell = new AtomicReference<>();
        ALL.putIfAbsent(cell, true);
        return cell;
    }

    /** Call it after each write, as a hook may still have been under way at the detach. */
    static void emptyIfClosed(AtomicReference<?> cell) {
        if (closed) {
            cell.set(null);
        }
    }
}
