package dev.tickswap.agent.probe;

import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Counts the hooks that a throwable cut short. Each may have cost a count or an event, and the recording says so. */
public final class LostReports {
    /**
     * For a {@code catch} block, which must raise it in place: a call could overflow the stack again. Two threads at once
     * may count as one.
     */
    @SuppressWarnings("NonFinalStaticField")
    public static int count;

    private static final List<Field> BARRIERS = new CopyOnWriteArrayList<>();

    private LostReports() {}

    /** Adds the static {@code int} in which a bridge counts what its barrier has caught. */
    public static void include(Field counter) {
        BARRIERS.add(counter);
    }

    public static long total() {
        long total = Integer.toUnsignedLong(count);
        for (Field counter : BARRIERS) {
            try {
                total += Integer.toUnsignedLong(counter.getInt(null));
            } catch (IllegalAccessException e) {
                throw new LinkageError("a bridge hides its count", e);
            }
        }
        return total;
    }
}
