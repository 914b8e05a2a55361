package dev.tickswap.agent.probe;

import dev.tickswap.core.event.Event.Failure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts failures by task and throwable, and how many of them the application has read from their futures. It keeps
 * the {@value #KEPT} sorts that happened last.
 */
public final class FailureLog {
    private static final int KEPT = 256;
    private static final int UNREAD_KEPT = 4_096;

    private static final Map<String, Entry> ENTRIES = new ConcurrentHashMap<>();
    private static final Map<Long, Entry> UNREAD = new ConcurrentHashMap<>();

    private FailureLog() {}

    /** Like failures of one task on one scheduler. */
    public static final class Entry {
        private final String key;
        private final boolean atShutdown;
        private final AtomicLong count = new AtomicLong();
        private final AtomicLong read = new AtomicLong();
        /** Failures for which {@link #UNREAD} had no room. */
        private final AtomicLong unlisted = new AtomicLong();

        private volatile Failure last;

        private Entry(String key, Failure failure, boolean atShutdown) {
            this.key = key;
            this.last = failure;
            this.atShutdown = atShutdown;
        }

        public Failure last() {
            return last;
        }

        /** The JVM was exiting, or the scheduler's own shutdown refused or interrupted the task. */
        public boolean atShutdown() {
            return atShutdown;
        }

        public long count() {
            return count.get();
        }

        public long read() {
            return read.get();
        }
    }

    public static Collection<Entry> entries() {
        return ENTRIES.values();
    }

    static void note(Failure failure, boolean atShutdown) {
        Entry entry = entryOf(failure, atShutdown);
        entry.last = failure;
        entry.count.incrementAndGet();
        if (UNREAD.size() >= UNREAD_KEPT) {
            for (Long timer : new ArrayList<>(UNREAD.keySet())) {
                Entry forgotten = UNREAD.remove(timer);
                if (forgotten != null) {
                    forgotten.unlisted.incrementAndGet();
                }
            }
        }
        UNREAD.put(timerKey(failure.schedulerId(), failure.timerId()), entry);
    }

    /** A second read of one failure does not count. */
    static void read(long schedulerId, long timerId) {
        Entry listed = UNREAD.remove(timerKey(schedulerId, timerId));
        if (listed != null) {
            listed.read.incrementAndGet();
            return;
        }
        // A caller that collects very many failed futures and only then reads them must not seem to ignore them.
        for (Entry entry : ENTRIES.values()) {
            if (entry.last.schedulerId() == schedulerId && entry.unlisted.get() > 0) {
                entry.unlisted.decrementAndGet();
                entry.read.incrementAndGet();
                return;
            }
        }
    }

    static long timerKey(long schedulerId, long timerId) {
        return schedulerId * 0x9E3779B97F4A7C15L + timerId;
    }

    private static Entry entryOf(Failure failure, boolean atShutdown) {
        String key = failure.schedulerId() + " " + failure.task() + " " + failure.exception() + " "
                + failure.rootCause() + " " + failure.periodic() + " " + failure.handled() + " " + atShutdown;
        Entry known = ENTRIES.get(key);
        if (known != null) {
            return known;
        }
        Entry fresh = new Entry(key, failure, atShutdown);
        if (ENTRIES.size() >= KEPT) {
            Entry oldest = null;
            for (Entry entry : ENTRIES.values()) {
                if (oldest == null || entry.last.failedEpochMillis() < oldest.last.failedEpochMillis()) {
                    oldest = entry;
                }
            }
            ENTRIES.remove(oldest == null ? key : oldest.key);
        }
        known = ENTRIES.putIfAbsent(key, fresh);
        return known == null ? fresh : known;
    }
}
