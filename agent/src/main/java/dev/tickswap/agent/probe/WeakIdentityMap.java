package dev.tickswap.agent.probe;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Notes on the application's objects that neither keep them alive nor call their {@code equals}. Reads take no lock. A
 * value must not refer to its key.
 */
public final class WeakIdentityMap<V> {
    private static final int MIN_SWEEP = 1_024;

    private final Map<Key, V> entries = new ConcurrentHashMap<>();
    private volatile int sweepAtSize = MIN_SWEEP;

    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object referent) {
            super(referent);
            hash = System.identityHashCode(referent);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            Object referent = get();
            return other == this || (referent != null && other instanceof Key key && key.refersTo(referent));
        }
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    public @Nullable V get(Object key) {
        try {
            return entries.get(new Key(key));
        } finally {
            Reference.reachabilityFence(key);
        }
    }

    /** Returns the value that the key has afterwards. */
    public V putIfAbsent(Object key, V value) {
        // Not a ReferenceQueue: since JDK 19 its poll can park, which a thread that must not block would notice.
        if (entries.size() >= sweepAtSize) {
            sweepAtSize = Integer.MAX_VALUE;
            entries.keySet().removeIf(each -> each.refersTo(null));
            sweepAtSize = Math.max(MIN_SWEEP, entries.size() * 2);
        }
        try {
            V earlier = entries.putIfAbsent(new Key(key), value);
            return earlier == null ? value : earlier;
        } finally {
            Reference.reachabilityFence(key);
        }
    }
}
