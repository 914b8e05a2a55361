package dev.tickswap.agent.source.quartz;

import dev.tickswap.agent.probe.EarlierRuns;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.StoppedTimers;
import dev.tickswap.agent.probe.TaskName;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.Unseen;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.agent.source.library.LibraryField;
import dev.tickswap.agent.source.library.LibraryMethod;
import dev.tickswap.agent.source.library.LibraryScheduler;
import dev.tickswap.core.event.EvidenceEvent.TimerStopped.Why;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One Quartz scheduler. Its pending triggers can be seen only if it keeps them in memory. */
final class Quartz extends LibraryScheduler {
    private static final LibraryField RESOURCES = LibraryField.ofObject("resources");
    private static final LibraryField NAME = LibraryField.ofObject("name");
    private static final LibraryField STORE = LibraryField.ofObject("jobStore");
    private static final LibraryMethod IN_STANDBY = new LibraryMethod("isInStandbyMode");
    private static final int MAX_REMEMBERED = 4_096;
    /** How many triggers {@link #overdueNanos} looks at. */
    private static final int MAX_SCANNED = 10_000;

    /** More than the longest time between two looks at the triggers. */
    private static final long LOOKED_AGAIN_NANOS = 15_000_000_000L;

    final EarlierRuns earlierRuns = new EarlierRuns(probe());
    private final boolean inMemory;
    /** By trigger id. With any other store, a cancel or a misfire does not say what the job's class is. */
    private final Map<Long, TaskName> jobs = new ConcurrentHashMap<>();

    /** By trigger id, when those were added that were due already, as a cron trigger is whose second has begun. */
    private final Map<Long, Long> addedOverdue = new ConcurrentHashMap<>();

    Quartz(Object scheduler, SchedulerProbe probe) {
        super(scheduler, probe);
        Object resources = RESOURCES.read(scheduler);
        Object store = STORE.read(resources);
        inMemory = MemoryStore.is(store);
        probe.name((String) NAME.read(resources));
        if (!inMemory) {
            Unseen.note(
                    "Quartz's triggers while they wait in a database",
                    "the scheduler \"" + probe.name() + "\" keeps them in a "
                            + store.getClass().getName() + ", so its runs are recorded but not its depth");
        }
    }

    /** Counts an add, and records it if the job's class is given. */
    void added(Object trigger, @Nullable Object jobClass) {
        use().countAdd();
        if (jobClass != null) {
            long id = Triggers.id(trigger);
            Date first = Triggers.nextRun(trigger);
            rememberJob(id, jobClass);
            if (first != null && Triggers.dueInNanos(first) < 0) {
                if (addedOverdue.size() >= MAX_REMEMBERED) {
                    addedOverdue.clear();
                }
                addedOverdue.put(id, System.nanoTime());
            }
            probe().recordAdd(
                            id,
                            jobClass,
                            first == null ? 0 : Triggers.dueInNanos(first),
                            first == null ? 0 : Triggers.periodNanos(trigger, first));
        }
    }

    /** How late a run is. It counts from the trigger's add at the earliest. */
    long skewNanos(long triggerId, Date scheduledFor) {
        long skewNanos = -Triggers.dueInNanos(scheduledFor);
        Long addedNanos = addedOverdue.get(triggerId);
        // The entry stays, as the following run can start on another thread before the first.
        return addedNanos == null ? skewNanos : Math.min(skewNanos, System.nanoTime() - addedNanos);
    }

    void rememberJob(long triggerId, Object jobClass) {
        if (!inMemory) {
            if (jobs.size() >= MAX_REMEMBERED) {
                jobs.clear();
            }
            jobs.put(triggerId, TaskNames.of(jobClass));
        }
    }

    @Nullable
    TaskName rememberedJob(long triggerId) {
        return jobs.get(triggerId);
    }

    /** The job's class or, if that is known only to the database, its key. */
    String jobNameOf(Object trigger) {
        Object store = memoryStore();
        Object job = store == null ? rememberedJob(Triggers.id(trigger)) : MemoryStore.jobClass(store, trigger);
        return job == null
                ? Triggers.textOf(Triggers.jobKey(trigger))
                : TaskNames.of(job).text();
    }

    @Override
    public int depth() {
        Object store = memoryStore();
        return store == null ? 0 : MemoryStore.size(store);
    }

    @Override
    public void forEachPending(int limit, PendingVisitor visitor) {
        forEachReady(
                limit,
                (store, trigger, next) -> visitor.visit(
                        Triggers.id(trigger),
                        MemoryStore.jobClass(store, trigger),
                        Triggers.periodNanos(trigger, next),
                        Triggers.dueInNanos(next),
                        false));
    }

    @Override
    public long overdueNanos() {
        Object scheduler = subject();
        long[] overdue = {0};
        if (scheduler != null && !(Boolean) IN_STANDBY.call(scheduler)) {
            forEachReady(
                    MAX_SCANNED,
                    (store, trigger, next) -> overdue[0] = Math.max(overdue[0], -Triggers.dueInNanos(next)));
        }
        return overdue[0];
    }

    /** The job could not be made, for which Quartz puts its triggers in error. No look at a database will find them. */
    void failedToStart(Object trigger, Object jobClass, Throwable thrown) {
        noteStopped(trigger, TaskNames.of(jobClass), Why.ERROR, thrown, inMemory ? LOOKED_AGAIN_NANOS : Long.MAX_VALUE);
    }

    @Override
    public void noteStoppedTimers() {
        Object store = memoryStore();
        if (store == null) {
            return;
        }
        @Nullable Object[] wrappers = MemoryStore.wrappers(store);
        for (int i = 0; i < Math.min(wrappers.length, MAX_SCANNED); i++) {
            Object wrapper = wrappers[i];
            if (wrapper != null && (MemoryStore.isInError(wrapper) || MemoryStore.isBlocked(wrapper))) {
                Object trigger = MemoryStore.triggerIn(wrapper);
                TaskName job = TaskNames.of(MemoryStore.jobClass(store, trigger));
                if (MemoryStore.isInError(wrapper)) {
                    noteStopped(trigger, job, Why.ERROR, null, LOOKED_AGAIN_NANOS);
                } else if (Triggers.isDue(trigger)) {
                    noteStopped(trigger, job, isRunning(job) ? Why.RUNNING : Why.BLOCKED, null, LOOKED_AGAIN_NANOS);
                }
            }
        }
    }

    private boolean isRunning(TaskName job) {
        for (WorkerProbe worker : probe().workers()) {
            WorkerProbe.Sighting run = worker.sighting();
            // A run that is older than the agent is named after a frame, which may be a superclass's.
            if (run != null && (run.task().equals(job.text()) || run.timerId() == NO_ID)) {
                return true;
            }
        }
        return false;
    }

    private void noteStopped(Object trigger, TaskName job, Why reason, @Nullable Throwable thrown, long validNanos) {
        Date next = Triggers.nextRun(trigger);
        if (next != null) {
            StoppedTimers.note(
                    use(), Triggers.id(trigger), job, reason, thrown, Triggers.periodNanos(trigger, next), validNanos);
        }
    }

    private interface TriggerVisitor {
        void visit(Object store, Object trigger, Date nextRun);
    }

    private void forEachReady(int limit, TriggerVisitor visitor) {
        Object store = memoryStore();
        if (store == null) {
            return;
        }
        @Nullable Object[] wrappers = MemoryStore.wrappers(store);
        for (int i = 0; i < wrappers.length; i += stride(wrappers.length, limit)) {
            Object wrapper = wrappers[i];
            if (wrapper != null && MemoryStore.isReady(wrapper)) {
                Object trigger = MemoryStore.triggerIn(wrapper);
                Date next = Triggers.nextRun(trigger);
                if (next != null) {
                    visitor.visit(store, trigger, next);
                }
            }
        }
    }

    private @Nullable Object memoryStore() {
        Object scheduler = subject();
        return scheduler == null || !inMemory ? null : STORE.read(RESOURCES.read(scheduler));
    }
}
