package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.Shutdown;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import dev.tickswap.core.event.State;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Says what the queues hold. Events cannot: they miss the tasks that are older than the recording, or not sampled. */
final class Census {
    private static final int DEEP = 1_000;
    private static final int TASKS_PER_QUEUE = 3;
    /** A wait for termination is reported at every look at first, as many give up within seconds. */
    private static final long EARLY_WAIT_NANOS = 5_000_000_000L;

    private static final int LOOKS_PER_LATE_REPORT = 4;

    private final EvidenceSink sink;
    private final WaitingTasks waiting;
    private Map<Long, Long> shutDownSince = new HashMap<>();
    private long looks;

    Census(EvidenceSink sink) {
        this.sink = sink;
        this.waiting = new WaitingTasks(sink);
    }

    /** Reports what fills the deep queues, the tasks that wait long, and the periodic tasks that are live more than once. */
    void look(Collection<SchedulerProbe> schedulers) {
        PeriodicCopies copies = new PeriodicCopies();
        boolean withWaiting = waiting.isDue();
        for (SchedulerProbe probe : schedulers) {
            List<Pending> tasks = Pending.of(probe);
            int depth = depth(probe);
            double weight = depth > Pending.LIMIT && !tasks.isEmpty() ? (double) depth / tasks.size() : 1;
            copies.add(tasks, weight);
            if (withWaiting) {
                waiting.report(tasks, weight);
            }
            if (depth >= DEEP) {
                reportCommonest(tasks, weight);
            }
        }
        copies.report(sink);
    }

    /** Reports the task for which each pool that was shut down must wait longest. */
    void lookAtShutDown(Collection<SchedulerProbe> schedulers, long nowNanos) {
        Map<Long, Long> next = new HashMap<>();
        looks++;
        for (SchedulerProbe probe : schedulers) {
            // The other kinds drop their timers when they stop.
            boolean waits = probe.kind() == SchedulerKind.EXECUTOR || probe.kind() == SchedulerKind.FORK_JOIN;
            if (waits && probe.state() == State.SHUTDOWN) {
                Shutdown shutdown = probe.shutdown();
                long sinceNanos =
                        shutdown == null ? shutDownSince.getOrDefault(probe.id(), nowNanos) : shutdown.atNanos();
                next.put(probe.id(), sinceNanos);
                if (nowNanos - sinceNanos < EARLY_WAIT_NANOS || looks % LOOKS_PER_LATE_REPORT == 0) {
                    reportWait(probe, nowNanos - sinceNanos, shutdown == null ? "unknown" : shutdown.site());
                }
            }
        }
        shutDownSince = next;
    }

    private void reportWait(SchedulerProbe probe, long waitedNanos, String site) {
        List<Pending> tasks = Pending.of(probe);
        if (tasks.isEmpty()) {
            return;
        }
        // A periodic task that goes on after a shutdown goes on for ever.
        Pending last = Collections.max(
                tasks,
                Comparator.comparing((Pending task) -> task.periodic() && !task.cancelled())
                        .thenComparingLong(Pending::dueInNanos));
        if (last.dueInNanos() > 0) {
            sink.write(new EvidenceEvent.ShutdownWait(
                    Event.UNTIMED,
                    probe.id(),
                    last.task(),
                    last.dueInNanos(),
                    last.periodic(),
                    last.cancelled(),
                    depth(probe),
                    Math.max(0, waitedNanos),
                    site));
        }
    }

    private void reportCommonest(List<Pending> tasks, double weight) {
        tasks.stream().filter(task -> !task.cancelled()).collect(Collectors.groupingBy(Pending::task)).values().stream()
                .sorted(Comparator.comparingInt(like -> -like.size()))
                .limit(TASKS_PER_QUEUE)
                .forEach(like -> sink.write(new EvidenceEvent.PendingTasks(
                        Event.UNTIMED,
                        like.get(0).schedulerId(),
                        like.get(0).task(),
                        Math.round(weight * like.size()),
                        Collections.max(like, Comparator.comparingLong(Pending::dueInNanos))
                                .dueInNanos())));
    }

    private static int depth(SchedulerProbe probe) {
        SchedulerGauge gauge = probe.gauge();
        return gauge == null ? 0 : gauge.depth();
    }
}
