package dev.tickswap.agent.internals;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What the agent has handed to the JDK, such as listeners and hooks, and must take back at a detach. */
public final class Undo {
    private static final Deque<Runnable> STEPS = new ArrayDeque<>();
    private static volatile boolean begun;

    private Undo() {}

    /** A step that comes after the detach runs at once. */
    public static void atDetach(Runnable step) {
        synchronized (STEPS) {
            STEPS.push(step);
        }
        if (begun) {
            all();
        }
    }

    public static boolean hasBegun() {
        return begun;
    }

    /** Runs the steps, the last one first. No lock of ours is held, as they take the JDK's. */
    public static void all() {
        begun = true;
        for (Runnable step = next(); step != null; step = next()) {
            step.run();
        }
    }

    private static @Nullable Runnable next() {
        synchronized (STEPS) {
            return STEPS.poll();
        }
    }
}
