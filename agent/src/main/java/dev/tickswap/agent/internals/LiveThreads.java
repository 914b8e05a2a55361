package dev.tickswap.agent.internals;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the schedulers that are older than the agent through their threads. */
public final class LiveThreads {
    private LiveThreads() {}

    /** Every live platform thread. */
    public static List<Thread> all() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2 + 16];
        return Arrays.asList(threads).subList(0, root.enumerate(threads));
    }

    /** The task that a platform thread was made with. A thread factory that wraps a pool's worker hides it. */
    public static @Nullable Object taskOf(Thread thread) {
        if (Runtime.version().feature() < 19) {
            return Fields.UNSAFE.getReference(thread, Fields.offset(Thread.class, "target", Runnable.class));
        }
        Object holder = Fields.UNSAFE.getReference(thread, Fields.offset(Thread.class, "holder", Object.class));
        return holder == null
                ? null
                : Fields.UNSAFE.getReference(holder, Fields.offset(holder.getClass(), "task", Runnable.class));
    }
}
