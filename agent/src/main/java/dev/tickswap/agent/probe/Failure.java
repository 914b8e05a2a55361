package dev.tickswap.agent.probe;

/** A run that threw. It names the throwable's classes and never its message, as recordings get passed around. */
public record Failure(
        long schedulerId,
        long timerId,
        String task,
        String exception,
        String rootCause,
        boolean periodic,
        boolean timerDied,
        long failedAtMillis) {
    /** A chain of causes can be a loop. */
    private static final int MAX_CAUSES = 32;

    static Throwable rootOf(Throwable thrown) {
        Throwable root = thrown;
        try {
            for (int depth = 0; depth < MAX_CAUSES; depth++) {
                Throwable cause = root.getCause();
                if (cause == null) {
                    break;
                }
                root = cause;
            }
        } catch (RuntimeException e) {
            // An overridden getCause threw, so the chain ends here.
        }
        return root;
    }
}
