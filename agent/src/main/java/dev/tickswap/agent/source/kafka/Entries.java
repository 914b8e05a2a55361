package dev.tickswap.agent.source.kafka;

import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryScheduler;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads Kafka's {@code TimerTaskEntry}, of which there is one for each add. */
final class Entries {
    private static final LibraryField WORK = LibraryField.ofObject("timerTask");
    private static final LibraryField EXPIRATION = LibraryField.ofLong("expirationMs");
    private static final LibraryField NEXT = LibraryField.ofObject("next");
    private static final LibraryField DELAY = LibraryField.ofLong("delayMs");

    private Entries() {}

    static long id(Object entry) {
        return LibraryScheduler.idOf(entry, EXPIRATION.readLong(entry));
    }

    static Object work(Object entry) {
        return WORK.read(entry);
    }

    static long delayMillis(Object entry) {
        return DELAY.readLong(work(entry));
    }

    /** The next in its bucket's ring, or null if there is none or the entry has left. The ring's root has no work. */
    static @Nullable Object next(Object entry) {
        Object next = NEXT.readOrNull(entry);
        return next == null || WORK.readOrNull(next) == null ? null : next;
    }

    /**
     * Negative once it is due. Kafka's clock is {@link System#nanoTime} cut to milliseconds. A delay that is negative, or so
     * long that it wraps, is due from its add.
     */
    static long dueInNanos(Object entry, long nowNanos) {
        long expirationMillis = EXPIRATION.readLong(entry);
        long deadlineMillis = Math.max(expirationMillis, expirationMillis - delayMillis(entry));
        return TimeUnit.MILLISECONDS.toNanos(deadlineMillis) - nowNanos;
    }
}
