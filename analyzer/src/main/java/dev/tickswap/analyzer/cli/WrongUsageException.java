package dev.tickswap.analyzer.cli;

/** What was typed cannot be meant. The command ends with the message, a pointer to its help, and status 2. */
final class WrongUsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongUsageException(String problem) {
        super(problem);
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new WrongUsageException(problem);
        }
    }
}
