package dev.tickswap.agent.source.executor;

import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Walks a copy of a queue, and removes from the queue itself. */
final class SnapshotIterator implements Iterator<Runnable> {
    private final Object[] copy;
    private final Collection<Runnable> queue;
    private int index;
    private @Nullable Runnable last;

    SnapshotIterator(Object[] copy, Collection<Runnable> queue) {
        this.copy = copy;
        this.queue = queue;
    }

    @Override
    public boolean hasNext() {
        return index < copy.length;
    }

    @Override
    public Runnable next() {
        if (index == copy.length) {
            throw new NoSuchElementException();
        }
        Runnable task = (Runnable) copy[index++];
        last = task;
        return task;
    }

    @Override
    public void remove() {
        if (last == null) {
            throw new IllegalStateException();
        }
        queue.remove(last);
        last = null;
    }
}
