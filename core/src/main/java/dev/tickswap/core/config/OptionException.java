package dev.tickswap.core.config;

/** A wrong option. The message is one line that names the cause and the remedy. */
public final class OptionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public OptionException(String message) {
        super(message.replaceAll("[\\p{Cc}\\p{Cf}]", "?"));
    }
}
