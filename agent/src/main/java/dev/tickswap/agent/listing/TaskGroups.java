package dev.tickswap.agent.listing;

import static dev.tickswap.core.protocol.TaskList.UNKNOWN;

import dev.tickswap.agent.probe.LastRuns;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.TaskNames;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event.Failure;
import dev.tickswap.core.protocol.TaskList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Folds one scheduler's tasks into groups of one name and period. It keeps nothing for a single task. */
final class TaskGroups implements SchedulerGauge.PendingVisitor {
    /** Further periods of one task share a group, as each connection's heartbeat may have its own. */
    private static final int MAX_PERIODS = 8;
    /** A deeper queue is read only once. */
    private static final int MOST_TO_READ_TWICE = 10_000;

    private static final int MAX_LOOKS = 40;
    private static final long PAUSE_NANOS = 5_000_000;

    private final long schedulerId;
    private final Map<String, List<Like>> byTask = new HashMap<>();
    private final long nowMillis = System.currentTimeMillis();
    /** The periodic tasks that workers ran last, and that this look has not found. They may have ended. */
    private final Set<Long> missing = new HashSet<>();

    private int visited;
    private int cancelled;
    private int runningPeriodic;

    private static final class Like {
        final long periodNanos;
        int waiting;
        int running;
        long firstDueMillis = UNKNOWN;
        long lastDueMillis = UNKNOWN;
        long lastRunMillis;

        Like(long periodNanos) {
            this.periodNanos = periodNanos;
        }
    }

    private TaskGroups(SchedulerProbe probe, SchedulerGauge gauge, boolean withQueue) {
        schedulerId = probe.id();
        for (WorkerProbe worker : probe.workers()) {
            WorkerProbe.Sighting run = worker.sighting();
            if (run != null) {
                // A run that is older than the agent has no id, and may or may not repeat.
                long periodNanos = run.timerId() < 0 && run.periodNanos() == 0 ? UNKNOWN : run.periodNanos();
                like(run.task(), run.timerId(), periodNanos).running++;
                runningPeriodic += run.periodNanos() == 0 ? 0 : 1;
            } else if (worker.lastPeriodicId() >= 0) {
                missing.add(worker.lastPeriodicId());
            }
        }
        if (withQueue) {
            gauge.forEachPending(SchedulerGauge.ALL, this);
        }
    }

    /** {@code failures} are the last of each sort on this scheduler. */
    static TaskList.Scheduler of(
            SchedulerProbe probe, SchedulerGauge gauge, List<Failure> failures, long waitUntilNanos) {
        int depth = gauge.depth();
        TaskGroups first = new TaskGroups(probe, gauge, true);
        // A library's queue is read without its lock, and a change can cut that short.
        int unlisted = probe.kind().isSwappable() ? 0 : Math.min(depth, gauge.depth()) - first.visited;
        // A ForkJoinPool's depth counts a periodic task during its runs too.
        unlisted -= probe.kind() == SchedulerKind.FORK_JOIN ? first.runningPeriodic : 0;
        // A periodic task is in neither its queue nor a run for a moment, which lasts if its worker has lost the CPU.
        boolean shallow = depth <= MOST_TO_READ_TWICE;
        for (int look = 0; look < MAX_LOOKS; look++) {
            TaskGroups later = new TaskGroups(probe, gauge, shallow);
            for (Map.Entry<String, List<Like>> task : later.byTask.entrySet()) {
                for (Like like : task.getValue()) {
                    unlisted -= like.periodNanos != 0 && first.addIfMissing(task.getKey(), like) ? 1 : 0;
                }
            }
            if (!shallow
                    || first.missing.isEmpty()
                    || later.missing.isEmpty()
                    || System.nanoTime() - waitUntilNanos > 0) {
                break;
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        List<TaskList.Group> groups = new ArrayList<>();
        first.byTask.forEach((task, likes) -> likes.forEach(like -> groups.add(describe(task, like, failures))));
        return new TaskList.Scheduler(
                probe.id(),
                probe.kind(),
                probe.name(),
                probe.createdAt(),
                probe.state(),
                first.cancelled,
                Math.max(0, unlisted),
                groups);
    }

    @Override
    public void visit(long timerId, @Nullable Object work, long periodNanos, long dueInNanos, boolean isCancelled) {
        visited++;
        if (periodNanos != 0) {
            missing.remove(timerId);
        }
        if (isCancelled) {
            cancelled++;
        } else if (work != null) {
            Like like = like(TaskNames.of(work).text(), timerId, periodNanos);
            like.waiting++;
            if (dueInNanos != UNKNOWN) {
                long dueMillis = nowMillis + TimeUnit.NANOSECONDS.toMillis(dueInNanos);
                like.firstDueMillis =
                        like.firstDueMillis == UNKNOWN ? dueMillis : Math.min(like.firstDueMillis, dueMillis);
                like.lastDueMillis = Math.max(like.lastDueMillis, dueMillis);
            }
        }
    }

    /** One-shots of the same name do not stand in for a periodic task. */
    private boolean addIfMissing(String task, Like periodic) {
        List<Like> likes = byTask.computeIfAbsent(task, name -> new ArrayList<>());
        return likes.stream().allMatch(like -> like.periodNanos == 0) && likes.add(periodic);
    }

    private Like like(String task, long timerId, long periodNanos) {
        Like like = find(byTask.computeIfAbsent(task, name -> new ArrayList<>()), periodNanos);
        if (periodNanos != 0) {
            like.lastRunMillis = Math.max(like.lastRunMillis, LastRuns.of(schedulerId, timerId));
        }
        return like;
    }

    private static Like find(List<Like> likes, long periodNanos) {
        for (int index = 0; index < likes.size(); index++) {
            if (likes.get(index).periodNanos == periodNanos) {
                return likes.get(index);
            }
        }
        if (likes.size() >= MAX_PERIODS && periodNanos != UNKNOWN && periodNanos != 0) {
            return find(likes, UNKNOWN);
        }
        likes.add(new Like(periodNanos));
        return likes.get(likes.size() - 1);
    }

    /** A one-shot's good runs are not kept, so a failure of its kind need not be the last run. */
    private static TaskList.Group describe(String task, Like like, List<Failure> failures) {
        long lastRunMillis = like.lastRunMillis;
        String thrown = "";
        for (Failure failure : failures) {
            if (like.periodNanos != 0
                    && failure.handled()
                    && failure.task().equals(task)
                    && failure.failedEpochMillis() > lastRunMillis) {
                lastRunMillis = failure.failedEpochMillis();
                thrown = failure.rootCause();
            }
        }
        return new TaskList.Group(
                task,
                like.periodNanos,
                like.waiting,
                like.running,
                like.firstDueMillis,
                like.lastDueMillis,
                lastRunMillis == 0 ? UNKNOWN : lastRunMillis,
                thrown);
    }
}
