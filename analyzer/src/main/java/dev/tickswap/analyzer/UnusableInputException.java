package dev.tickswap.analyzer;

/** Input that cannot be used, or a run that failed. The message is one line for people; the exit status is 3. */
public final class UnusableInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnusableInputException(String message) {
        super(message);
    }

    public UnusableInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
