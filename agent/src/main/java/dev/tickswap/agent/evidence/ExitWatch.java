package dev.tickswap.agent.evidence;

import dev.tickswap.agent.probe.SchedulerProbe;
import dev.tickswap.agent.probe.WorkerProbe;
import dev.tickswap.core.config.SchedulerKind;
import dev.tickswap.core.event.Event;
import dev.tickswap.core.event.EvidenceEvent;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the schedulers that alone keep the JVM up after {@code main} has ended. Most servers outlive {@code main}, so
 * nothing is reported while any other thread that is no daemon lives.
 */
final class ExitWatch {
    /** The launcher's thread takes this name when {@code main} has returned, and waits for the others. */
    private static final String AFTER_MAIN = "DestroyJavaVM";

    /** An event loop or a job store is there to keep a server up. */
    private static final Set<SchedulerKind> KINDS =
            Set.of(SchedulerKind.EXECUTOR, SchedulerKind.TIMER, SchedulerKind.NETTY_WHEEL);

    private static final int MAX_SCHEDULERS = 8;

    private final EvidenceSink sink;
    private boolean blocked;
    private long sinceNanos;

    ExitWatch(EvidenceSink sink) {
        this.sink = sink;
    }

    void look(Collection<SchedulerProbe> schedulers, List<Thread> threads, long nowNanos) {
        Map<SchedulerProbe, Thread> holders = holders(schedulers, threads);
        sinceNanos = blocked ? sinceNanos : nowNanos;
        blocked = !holders.isEmpty();
        if (blocked) {
            holders.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey((first, second) -> Long.compare(first.id(), second.id())))
                    .limit(MAX_SCHEDULERS)
                    .forEach(holder -> report(holder.getKey(), holder.getValue(), nowNanos - sinceNanos));
        }
    }

    /** Each with one of its threads; empty unless they are all that the JVM waits for. */
    private static Map<SchedulerProbe, Thread> holders(Collection<SchedulerProbe> schedulers, List<Thread> threads) {
        Set<Thread> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean mainEnded = false;
        for (Thread thread : threads) {
            if (!thread.isDaemon() && thread.getName().equals(AFTER_MAIN)) {
                mainEnded = true;
            } else if (!thread.isDaemon()) {
                awaited.add(thread);
            }
        }
        if (!mainEnded) {
            return Map.of();
        }
        Map<SchedulerProbe, Thread> holders = new HashMap<>();
        for (SchedulerProbe probe : schedulers) {
            for (WorkerProbe worker : probe.workers()) {
                Thread thread = worker.thread();
                if (thread != null && KINDS.contains(probe.kind()) && awaited.remove(thread)) {
                    holders.putIfAbsent(probe, thread);
                }
            }
        }
        return awaited.isEmpty() ? holders : Map.of();
    }

    private void report(SchedulerProbe probe, Thread thread, long blockedNanos) {
        Pending shown = null;
        for (Pending task : Pending.of(probe)) {
            if (!task.cancelled() && (shown == null || (task.periodic() && !shown.periodic()))) {
                shown = task;
            }
        }
        // Spring keeps an application without a web server up in just this way.
        boolean managed =
                probe.creators().stream().anyMatch(type -> type.startsWith("org.springframework.scheduling."));
        sink.write(new EvidenceEvent.ExitBlocked(
                Event.UNTIMED,
                probe.id(),
                thread.getName(),
                blockedNanos,
                shown == null ? null : shown.task(),
                shown != null && shown.periodic(),
                managed));
    }
}
