package dev.tickswap.agent.probe;

import dev.tickswap.agent.internals.LiveThreads;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's runs that were in progress when the agent was attached, which is often why it was. No hook saw them
 * begin, so they are read off their threads' stacks. They are no fires, but they can be stuck and hold others up.
 */
public final class EarlierRuns {
    private final SchedulerProbe probe;
    private final Map<Thread, WorkerProbe> running = new ConcurrentHashMap<>();
    /** The scheduler's own threads that no hook has met yet. */
    private final Set<Thread> unmet = ConcurrentHashMap.newKeySet();

    public EarlierRuns(SchedulerProbe probe) {
        this.probe = probe;
    }

    /** Looks at schedulers' threads, whose hooks must already be calling {@link #end}. */
    public static void look(IdentityHashMap<Thread, EarlierRuns> owners) {
        owners.forEach((thread, owner) -> owner.unmet.add(thread));
        lookAtRuns(owners);
    }

    /** The same, but it keeps no thread that is idle. */
    public static void lookAtRuns(IdentityHashMap<Thread, EarlierRuns> owners) {
        List<Thread> busy = new ArrayList<>();
        LiveThreads.forEachStack(owners.keySet(), (thread, stack) -> {
            TaskName task = taskOf(stack);
            EarlierRuns owner = owners.get(thread);
            if (task != null && owner != null) {
                owner.running.put(thread, WorkerProbe.joinRunning(owner.probe, thread, task));
                busy.add(thread);
            }
        });
        // One may have passed its hook just before that, and would then seem stuck for as long as it is idle.
        LiveThreads.forEachStack(busy, (thread, stack) -> {
            EarlierRuns owner = owners.get(thread);
            WorkerProbe over = owner == null || taskOf(stack) != null ? null : owner.running.remove(thread);
            if (over != null) {
                over.leave();
            }
        });
    }

    public boolean isRunning(Thread thread) {
        return running.containsKey(thread);
    }

    /** Whether this is one of the scheduler's threads, which has been waiting for a task since before the attach. */
    public boolean wasWaiting(Thread thread) {
        return unmet.contains(thread) && !isRunning(thread);
    }

    /** The calling thread is between runs, and goes on as {@code next}. */
    public void end(WorkerProbe next) {
        if (unmet.isEmpty() && running.isEmpty()) {
            return;
        }
        unmet.remove(Thread.currentThread());
        WorkerProbe earlier = running.remove(Thread.currentThread());
        if (earlier != null) {
            earlier.handOver(next);
        }
    }

    /** The outermost of the most telling frames inside a run, or null if the thread is in none. */
    private static @Nullable TaskName taskOf(StackTraceElement[] stack) {
        int loop = quartzShellIn(stack);
        if (loop == 0) {
            loop = stack.length - 1;
            while (loop > 0 && !isLoop(stack[loop])) {
                loop--;
            }
            if (loop <= 0 || !stack[loop - 1].getMethodName().equals("run")) {
                return null;
            }
        }
        TaskName best = TaskName.UNKNOWN;
        for (int index = loop - 1; index >= 0; index--) {
            String type = stack[index].getClassName();
            String method = stack[index].getMethodName();
            CodeOrigin origin = CodeOrigin.of(type, stack[index].getModuleName());
            if (origin.compareTo(best.origin()) > 0 && !type.contains("$$Lambda")) {
                best = new TaskName(
                        List.of("run", "call", "execute", "executeInternal").contains(method)
                                ? type
                                : type + "." + method,
                        origin);
            }
        }
        return best;
    }

    public static boolean isInQuartzJob(StackTraceElement[] stack) {
        return quartzShellIn(stack) > 0;
    }

    /** The index of the frame that has called a Quartz job, or 0. */
    private static int quartzShellIn(StackTraceElement[] stack) {
        for (int index = 1; index < stack.length; index++) {
            if (stack[index].getClassName().endsWith("quartz.core.JobRunShell")
                    && stack[index - 1].getMethodName().equals("execute")) {
                return index;
            }
        }
        return 0;
    }

    private static boolean isLoop(StackTraceElement frame) {
        String method = frame.getClassName() + "." + frame.getMethodName();
        return method.equals("java.util.concurrent.ThreadPoolExecutor.runWorker")
                || method.equals("java.util.TimerThread.mainLoop");
    }
}
