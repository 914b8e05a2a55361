package dev.tickswap.agent.internals;

import dev.tickswap.core.config.OptionException;
import dev.tickswap.core.config.Settings;

/**
 * Refuses work for which the heap has no room. Trying it and catching the error would not do: under {@code
 * -XX:+ExitOnOutOfMemoryError} the first one ends the JVM, and it may strike any thread.
 */
public final class HeapRoom {
    private static final long MB = 1 << 20;

    /** For weaving, or for starting JFR, with the garbage that they make and the slack that a collector needs. */
    public static final long START_BYTES = 8 * MB;

    private static final long SLACK_BYTES = 4 * MB;
    /** Less than this is no more than the application itself asks for at any moment. */
    private static final long SMALL_BYTES = MB / 4;

    private HeapRoom() {}

    /** What a move to these settings takes while the tasks are in both structures. */
    public static long bytesToMove(long tasks, Settings to) {
        long perTask = switch (to.engine()) {
            case JDK -> 6;
            case WHEEL, HASHED_WHEEL -> 10;
            case HEAP -> 26;
            case LIST -> 56;
            case TREE -> 96;
        };
        return tasks * perTask;
    }

    /**
     * Checks for {@code bytes}, which are reckoned with references of four bytes.
     *
     * @throws OptionException if they are not free
     */
    public static void require(String work, long bytes) {
        boolean wideReferences = Fields.UNSAFE.arrayIndexScale(Object[].class) > Integer.BYTES;
        // A collector loses about a region in a hundred to their unused ends.
        long needed = (wideReferences ? bytes / 4 * 7 : bytes)
                + Math.max(SLACK_BYTES, Math.min(bytes, Runtime.getRuntime().maxMemory() / 100));
        if (bytes < SMALL_BYTES || freeBytes() >= needed) {
            return;
        }
        // Much of what is in use may be garbage. A heap this full is about to be collected anyway.
        System.gc();
        long free = freeBytes();
        if (free < needed) {
            throw new OptionException(work + " needs " + (needed + MB - 1) / MB + " MB of heap, and only " + free / MB
                    + " MB of its " + Runtime.getRuntime().maxMemory() / MB + " MB are free");
        }
    }

    private static long freeBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
