package dev.tickswap.agent.source.executor;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a copy of a queue, and removes from the queue itself. */
final class SnapshotIterator implements Iterator<Runnable> {
    private final Iterator<Runnable> copy;
    private final Collection<Runnable> queue;
    private @Nullable Runnable last;

    SnapshotIterator(List<Runnable> copy, Collection<Runnable> queue) {
        this.copy = copy.iterator();
        this.queue = queue;
    }

    @Override
    public boolean hasNext() {
        return copy.hasNext();
    }

    @Override
    public Runnable next() {
        Runnable task = copy.next();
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
