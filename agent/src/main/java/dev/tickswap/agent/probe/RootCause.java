package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.Fields;

/** Finds a throwable's innermost cause without calling the application. */
final class RootCause {
    /** A chain of causes can be a loop. */
    private static final int MAX_CAUSES = 32;

    private static final long CAUSE = Fields.offset(Throwable.class, "cause", Throwable.class);

    private RootCause() {}

    static Throwable of(Throwable thrown) {
        Throwable root = thrown;
        for (int depth = 0; depth < MAX_CAUSES; depth++) {
            // Some of the JDK's keep their cause elsewhere. Any other class's getCause could be the application's code.
            Object cause = CodeOrigin.of(root.getClass()) == CodeOrigin.JDK
                    ? root.getCause()
                    : Fields.UNSAFE.getReference(root, CAUSE);
            if (cause == null || cause == root) {
                break;
            }
            root = (Throwable) cause;
        }
        return root;
    }
}
