package dev.tickswap.agent.internals;

import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the agent's code with its own permissions, which the application's frames on the stack would otherwise deny. New
 * threads and JFR's hooks keep those frames' limits, so it does this also while there is no security manager yet.
 */
public final class Privileged {
    /** The first release in which no security manager can be set. */
    private static final int UNGUARDED = 24;

    private Privileged() {}

    @SuppressWarnings("removal")
    public static <T extends @Nullable Object> T get(PrivilegedAction<T> action) {
        return Runtime.version().feature() < UNGUARDED
                ? java.security.AccessController.doPrivileged(action)
                : action.run();
    }
}
