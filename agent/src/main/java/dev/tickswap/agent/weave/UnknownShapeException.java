package dev.tickswap.agent.weave;

/** A class is not what its edits expect. The message is a clause that says how it differs. */
public final class UnknownShapeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnknownShapeException(String difference) {
        super(difference);
    }
}
