package dev.tickswap.core.engine;

/** An engine found no memory, and is as whole as it was. A plain {@link OutOfMemoryError} promises nothing. */
public final class NoRoom extends OutOfMemoryError {
    /** Made in advance, as there is no memory for one when it is needed. */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    public static final NoRoom ERROR = new NoRoom();

    private static final long serialVersionUID = 1;

    private NoRoom() {
        super("Java heap space");
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
