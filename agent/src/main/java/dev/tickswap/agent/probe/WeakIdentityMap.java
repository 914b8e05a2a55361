package dev.tickswap.agent.probe;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Notes on the application's objects that neither keep them alive nor call their {@code equals}. A read takes no lock and
 * allocates nothing, so an engine can rely on one. A value must not refer to its key.
 *
 * <p>Entries are never unlinked. The table is rebuilt without the dead ones when it is half full, so that a reader needs
 * no more than a table that was once published. A {@code ReferenceQueue} lost: since JDK 19 its poll can park.
 */
public final class WeakIdentityMap<V> {
    private static final int MIN_CELLS = 16;

    private volatile @Nullable Entry<V>[] table = newTable(MIN_CELLS);
    private volatile int used;

    private static final class Entry<V> extends WeakReference<Object> {
        final int hash;
        final V value;

        Entry(Object key, int hash, V value) {
            super(key);
            this.hash = hash;
            this.value = value;
        }
    }

    public boolean isEmpty() {
        return used == 0;
    }

    public @Nullable V get(Object key) {
        int hash = System.identityHashCode(key);
        @Nullable Entry<V>[] cells = table;
        for (int cell = hash & (cells.length - 1); ; cell = (cell + 1) & (cells.length - 1)) {
            Entry<V> entry = cells[cell];
            if (entry == null) {
                return null;
            } else if (entry.hash == hash && entry.refersTo(key)) {
                return entry.value;
            }
        }
    }

    /** Returns the value that the key has afterwards. */
    public synchronized V putIfAbsent(Object key, V value) {
        V earlier = get(key);
        if (earlier != null) {
            return earlier;
        }
        if (used >= table.length / 2) {
            rebuild();
        }
        insert(table, new Entry<>(key, System.identityHashCode(key), value));
        used++;
        return value;
    }

    private void rebuild() {
        int live = 0;
        for (Entry<V> entry : table) {
            live += entry != null && !entry.refersTo(null) ? 1 : 0;
        }
        @Nullable Entry<V>[] cells = newTable(Math.max(MIN_CELLS, Integer.highestOneBit(live * 3) * 2));
        for (Entry<V> entry : table) {
            if (entry != null && !entry.refersTo(null)) {
                insert(cells, entry);
            }
        }
        table = cells;
        used = live;
    }

    private static <V> void insert(@Nullable Entry<V>[] cells, Entry<V> entry) {
        int cell = entry.hash & (cells.length - 1);
        while (cells[cell] != null) {
            cell = (cell + 1) & (cells.length - 1);
        }
        cells[cell] = entry;
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static <V> @Nullable Entry<V>[] newTable(int cells) {
        return new Entry[cells];
    }
}
