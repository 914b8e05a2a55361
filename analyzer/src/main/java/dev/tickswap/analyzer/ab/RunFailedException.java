package dev.tickswap.analyzer.ab;

/** A run that must not be counted. The message completes "the run failed: …". */
final class RunFailedException extends Exception {
    private static final long serialVersionUID = 1L;

    RunFailedException(String cause) {
        super(cause);
    }
}
