package dev.tickswap.agent.source.quartz;

import dev.tickswap.agent.internals.LiveThreads;
import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryMethod;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds the schedulers that are older than the agent, and their jobs in progress. One whose only job hangs calls no hook. */
final class EarlierSchedulers {
    private static final LibraryField SCHEDULER = LibraryField.ofObject("qs");

    /** What a thread of Quartz's own pool is running. */
    private static final LibraryField SHELL = LibraryField.ofObject("runnable");

    private static final LibraryMethod RUNNING_JOBS = new LibraryMethod("getCurrentlyExecutingJobs");

    private EarlierSchedulers() {}

    static void adopt() {
        List<Thread> threads = LiveThreads.all();
        List<Quartz> busy = new ArrayList<>();
        for (Thread thread : threads) {
            if (thread.getClass().getName().endsWith("quartz.core.QuartzSchedulerThread")) {
                Object scheduler = SCHEDULER.read(thread);
                Quartz quartz = QuartzHooks.of(scheduler);
                quartz.use();
                if (!((List<?>) RUNNING_JOBS.call(scheduler)).isEmpty()) {
                    busy.add(quartz);
                }
            }
        }
        if (busy.isEmpty()) {
            return;
        }
        IdentityHashMap<Thread, EarlierRuns> owners = new IdentityHashMap<>();
        LiveThreads.forEachStack(threads, (thread, stack) -> {
            if (EarlierRuns.isInQuartzJob(stack)) {
                Object shell = SHELL.isIn(thread) ? SHELL.readOrNull(thread) : null;
                // A thread of any other pool does not say whose job it has.
                Quartz owner = shell != null && SCHEDULER.isIn(shell)
                        ? QuartzHooks.of(SCHEDULER.read(shell))
                        : busy.size() == 1 ? busy.get(0) : null;
                if (owner != null && owner.probe().workers().of(thread) == null) {
                    owners.put(thread, owner.earlierRuns);
                }
            }
        });
        EarlierRuns.lookAtRuns(owners);
    }
}
