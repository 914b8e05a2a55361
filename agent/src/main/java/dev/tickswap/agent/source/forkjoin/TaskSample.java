package dev.tickswap.agent.source.forkjoin;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * A bounded sample of a pool's waiting tasks, in place of the heap that cannot be read. It is offered the periodic tasks,
 * and the one-shots that are added while something records. A task is in it if the low bits of its hash are zero, and the
 * number of those bits follows the number of tasks.
 */
final class TaskSample {
    private static final int CAPACITY = 2_048;

    /** Guarded by this object's monitor. */
    private final List<WeakReference<ForkJoinTask<?>>> tasks = new ArrayList<>();

    private volatile int mask;

    void offer(ForkJoinTask<?> task) {
        if (belongs(task)) {
            add(new WeakReference<>(task));
        }
    }

    /** How many tasks each one in the sample stands for. */
    int weight() {
        return mask + 1;
    }

    List<ForkJoinTask<?>> waiting() {
        List<WeakReference<ForkJoinTask<?>>> references;
        synchronized (this) {
            dropOthers();
            if (tasks.size() < CAPACITY / 8) {
                mask >>>= 1;
            }
            references = new ArrayList<>(tasks);
        }
        List<ForkJoinTask<?>> waiting = new ArrayList<>();
        for (WeakReference<ForkJoinTask<?>> reference : references) {
            ForkJoinTask<?> task = reference.get();
            if (task != null) {
                waiting.add(task);
            }
        }
        return waiting;
    }

    private synchronized void add(WeakReference<ForkJoinTask<?>> reference) {
        if (tasks.size() >= CAPACITY) {
            dropOthers();
            while (tasks.size() > CAPACITY / 2) {
                mask = mask << 1 | 1;
                dropOthers();
            }
        }
        tasks.add(reference);
    }

    /** Drops the tasks that no longer wait, or no longer belong. */
    private void dropOthers() {
        int kept = 0;
        for (int index = 0; index < tasks.size(); index++) {
            ForkJoinTask<?> task = tasks.get(index).get();
            if (belongs(task)) {
                tasks.set(kept++, tasks.get(index));
            }
        }
        tasks.subList(kept, tasks.size()).clear();
    }

    private boolean belongs(@Nullable ForkJoinTask<?> task) {
        return task != null && (System.identityHashCode(task) & mask) == 0 && DelayedTasks.isWaiting(task);
    }
}
