package dev.tickswap.agent.probe;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes on the application's objects that neither keep them alive nor call their {@code equals}. A read takes no lock and
 * allocates nothing, so an engine can rely on one. A value must not refer to its key.
 *
 * <p>No entry moves within a table, so a reader needs no more than a table that was once published. A new one is built when
 * this one is half full or mostly unused. An owner that knows when a note is done with should {@link #remove} it: that
 * frees it at once, where a collected key takes two collections. A {@code ReferenceQueue} lost: since JDK 19 its poll can
 * park.
 */
public final class WeakIdentityMap<V> {
    private static final int MIN_CELLS = 16;
    /** Smaller tables are not worth shrinking or sweeping. */
    private static final int LARGE_CELLS = 1_024;

    private static final int SAMPLED_CELLS = 256;

    /** Marks the cell of a removed entry, so that a search goes on past it. */
    @SuppressWarnings("NullAway")
    private final Entry<V> removed = new Entry<>(null, 0, null);

    private final AfterCollection sweeper = new AfterCollection() {
        @Override
        boolean sweep() {
            return dropCollected();
        }
    };

    private volatile @Nullable Entry<V>[] table = newTable(MIN_CELLS);
    /** Cells that are not empty. */
    private int used;
    /** Entries that have not been removed, whether or not their keys have been collected. Plain, as hooks read it. */
    private int size;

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
        return size == 0;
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
            if (table.length > LARGE_CELLS) {
                sweeper.request();
            }
        }
        insert(table, new Entry<>(key, System.identityHashCode(key), value));
        used++;
        size++;
        return value;
    }

    public synchronized void remove(Object key) {
        @Nullable Entry<V>[] cells = table;
        int cell = System.identityHashCode(key) & (cells.length - 1);
        for (Entry<V> entry = cells[cell]; entry != null; entry = cells[cell]) {
            if (entry.refersTo(key)) {
                cells[cell] = removed;
                size--;
                break;
            }
            cell = (cell + 1) & (cells.length - 1);
        }
        if (cells.length > LARGE_CELLS && size < cells.length / 64) {
            rebuild();
        }
    }

    /** The keys that have not been collected. */
    public synchronized List<Object> keys() {
        List<Object> keys = new ArrayList<>();
        for (Entry<V> entry : table) {
            Object key = entry == null ? null : entry.get();
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** Rebuilds the table if a sample of it has more collected keys than live ones. Returns whether it is still large. */
    private synchronized boolean dropCollected() {
        @Nullable Entry<V>[] cells = table;
        int liveLead = 0;
        for (int cell = 0; cell < cells.length; cell += Math.max(1, cells.length / SAMPLED_CELLS)) {
            Entry<V> entry = cells[cell];
            liveLead += entry == null || entry == removed ? 0 : entry.refersTo(null) ? -1 : 1;
        }
        if (liveLead <= 0) {
            rebuild();
        }
        return table.length > LARGE_CELLS;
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
        size = live;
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
