package dev.tickswap.agent.internals;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;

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

    /** The executor behind each of these threads that has one. A thread factory that wraps the worker hides its pool. */
    public static Map<Thread, ScheduledThreadPoolExecutor> executors(List<Thread> threads) {
        Class<?> workerType = Members.type("java.util.concurrent.ThreadPoolExecutor$Worker");
        VarHandle owner = Members.field(workerType, "this$0");
        boolean hasHolder = Runtime.version().feature() >= 19;
        VarHandle first = Members.field(Thread.class, hasHolder ? "holder" : "target");
        VarHandle second = hasHolder ? Members.field(first.varType(), "task") : null;
        Map<Thread, ScheduledThreadPoolExecutor> executors = new LinkedHashMap<>();
        for (Thread thread : threads) {
            Object task = (Object) first.get(thread);
            if (task != null && second != null) {
                task = (Object) second.get(task);
            }
            if (workerType.isInstance(task)
                    && (Object) owner.get(task) instanceof ScheduledThreadPoolExecutor executor) {
                executors.put(thread, executor);
            }
        }
        return executors;
    }
}
