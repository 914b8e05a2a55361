package dev.tickswap.agent.weave.advice;

/** A library's class is not what its plan expects. The message is a clause that says how it differs. */
public final class UnknownShapeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnknownShapeException(String difference) {
        super(difference);
    }
}
