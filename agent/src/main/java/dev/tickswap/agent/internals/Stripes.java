package dev.tickswap.agent.internals;

import static dev.tickswap.agent.internals.Fields.UNSAFE;

/**
 * Arrays in which threads that run at once mostly use cells on different cache lines. A cell is reached by its offset, which
 * is the same in both kinds of array.
 */
public final class Stripes {
    /** A power of two, and at least four for each core up to the limit. */
    public static final int COUNT =
            Math.min(32, Integer.highestOneBit(Runtime.getRuntime().availableProcessors() * 8 - 1));

    /** Two cache lines, as processors fetch them in pairs. The first stripe is this far from the array's header too. */
    private static final int SPACING_BYTES = 128;

    private static final int BYTES = (COUNT + 1) * SPACING_BYTES;
    private static final int REFERENCES = BYTES / UNSAFE.arrayIndexScale(Object[].class);

    private Stripes() {}

    public static Object[] newReferences() {
        return new Object[REFERENCES];
    }

    public static long[] newLongs() {
        return new long[BYTES / Long.BYTES];
    }

    public static long offset(int stripe) {
        return (stripe + 1L) * SPACING_BYTES;
    }

    /** The offset of the calling thread's cell. */
    public static long ownOffset() {
        return offset((int) Fields.threadId() & (COUNT - 1));
    }
}
