package dev.tickswap.agent.probe;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A source's notes on schedulers that have no room for them. A {@link WeakIdentityMap} allocates at each lookup, so a
 * small cache stands before it. A value must not refer to its scheduler.
 */
public final class WatchedSchedulers<V> {
    private static final int CACHED = 256;

    private final WeakIdentityMap<V> all = new WeakIdentityMap<>();

    @SuppressWarnings("unchecked")
    private final @Nullable Entry<V>[] cache = (Entry<V>[]) new Entry<?>[CACHED];

    private static final class Entry<V> extends WeakReference<Object> {
        final V value;

        Entry(Object scheduler, V value) {
            super(scheduler);
            this.value = value;
        }
    }

    /** The value if it is in the cache. This neither allocates nor locks. */
    public @Nullable V recent(Object scheduler) {
        Entry<V> entry = cache[slotOf(scheduler)];
        return entry != null && entry.refersTo(scheduler) ? entry.value : null;
    }

    public @Nullable V get(Object scheduler) {
        V value = recent(scheduler);
        if (value == null) {
            value = all.get(scheduler);
            if (value != null) {
                cache[slotOf(scheduler)] = new Entry<>(scheduler, value);
            }
        }
        return value;
    }

    /** Returns the value that the scheduler has afterwards. */
    public V putIfAbsent(Object scheduler, V value) {
        return all.putIfAbsent(scheduler, value);
    }

    private static int slotOf(Object scheduler) {
        return System.identityHashCode(scheduler) & (CACHED - 1);
    }
}
