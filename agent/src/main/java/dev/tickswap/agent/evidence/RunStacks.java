package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.CodeOrigin;
import dev.tickswap.agent.probe.SchedulerGauge;
import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the stack of a run that lasts long enough to make a finding. A task gets another only when a run has lasted
 * twice as long, or after ten seconds, so one that is always slow neither costs much nor hides the others.
 */
final class RunStacks {
    private static final long LONG_NANOS = 40_000_000;
    private static final long LONG_SPELL_NANOS = 200_000_000;
    private static final long AGAIN_AFTER_NANOS = 10_000_000_000L;

    private final EvidenceSink sink;
    private final StackBudget budget;
    /** By scheduler and task. The budget bounds it. */
    private final Map<String, Taken> taken = new HashMap<>();

    private record Taken(long atNanos, long runningNanos) {}

    private record LongRun(WorkerProbe worker, WorkerProbe.Sighting run) {}

    RunStacks(EvidenceSink sink, StackBudget budget) {
        this.sink = sink;
        this.budget = budget;
    }

    void look(Collection<SchedulerProbe> schedulers, long nowNanos) {
        List<LongRun> runs = new ArrayList<>();
        for (SchedulerProbe probe : schedulers) {
            for (WorkerProbe worker : probe.workers()) {
                WorkerProbe.Sighting run = runOf(worker);
                if (run != null && run.runningNanos() >= LONG_NANOS) {
                    runs.add(new LongRun(worker, run));
                }
            }
        }
        if (!runs.isEmpty()) {
            taken.values().removeIf(earlier -> nowNanos - earlier.atNanos >= AGAIN_AFTER_NANOS);
            runs.sort(Comparator.comparingLong(each -> -each.run.runningNanos()));
            runs.forEach(each -> take(each.worker, each.run, nowNanos));
        }
    }

    /** The worker's run, or else an event loop's other work as if it were one. */
    private static WorkerProbe.@Nullable Sighting runOf(WorkerProbe worker) {
        WorkerProbe.Sighting run = worker.sighting();
        SchedulerGauge gauge = run == null ? worker.probe().gauge() : null;
        long otherWorkNanos = gauge == null ? 0 : gauge.otherWorkNanos();
        return otherWorkNanos >= LONG_NANOS
                ? new WorkerProbe.Sighting(Event.OTHER_WORK, -1, 0, otherWorkNanos, "")
                : run;
    }

    private void take(WorkerProbe worker, WorkerProbe.Sighting run, long nowNanos) {
        // Each long spell of other work can be another handler's.
        boolean ownKey = run.task().equals(Event.OTHER_WORK) && run.runningNanos() >= LONG_SPELL_NANOS;
        String key = worker.probe().id() + " " + run.task()
                + (ownKey ? worker.probe().totals().fired() : "");
        Taken earlier = taken.get(key);
        Thread thread = worker.thread();
        boolean known = earlier != null && run.runningNanos() < 2 * earlier.runningNanos;
        if (thread == null || known || !budget.take(nowNanos)) {
            return;
        }
        EvidenceEvent.Stack stack = ThreadStack.of(thread, run.task());
        WorkerProbe.Sighting after = runOf(worker);
        // Had the run ended meanwhile, the stack would blame the wrong code.
        if (after != null && after.timerId() == run.timerId() && after.runningNanos() >= run.runningNanos()) {
            taken.put(key, new Taken(nowNanos, run.runningNanos()));
            sink.write(new EvidenceEvent.RunStack(
                    Event.UNTIMED,
                    worker.probe().id(),
                    run.timerId(),
                    run.task(),
                    isWrapper(run.task()),
                    run.runningNanos(),
                    stack));
        }
    }

    /** Whether the task is named after the JDK's or a library's class, so that only the stack tells whose it is. */
    private static boolean isWrapper(String task) {
        return task.equals(Event.OTHER_WORK)
                || task.startsWith("java.")
                || task.startsWith("jdk.")
                || CodeOrigin.of(task, null) != CodeOrigin.APPLICATION;
    }
}
