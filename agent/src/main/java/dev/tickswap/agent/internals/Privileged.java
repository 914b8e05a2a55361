package dev.tickswap.agent.internals;

import java.security.PrivilegedAction;

/** Runs the agent's code with its own permissions, which the application's frames on the stack would otherwise deny. */
public final class Privileged {
    /** The first release in which no security manager can be set. */
    private static final int UNGUARDED = 24;

    private Privileged() {}

    @SuppressWarnings("removal")
    public static <T> T get(PrivilegedAction<T> action) {
        return Runtime.version().feature() < UNGUARDED && System.getSecurityManager() != null
                ? java.security.AccessController.doPrivileged(action)
                : action.run();
    }
}
