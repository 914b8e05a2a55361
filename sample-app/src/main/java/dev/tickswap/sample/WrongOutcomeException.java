package dev.tickswap.sample;

/** The scheduler broke its contract. The message is one line for people. */
final class WrongOutcomeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongOutcomeException(String message) {
        super(message);
    }
}
